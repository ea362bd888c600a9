"""Tell a section's folder, or a class monitor's bundle, from the folder of one student."""

import re
from collections import Counter
from collections.abc import Sequence

from grader.batch import layouts
from grader.batch.directory import Directory
from grader.batch.layouts import label_of
from grader.batch.people import GROUP_WORD, SECTION, Person, compact, student_numbers
from grader.submission.archives import Node, is_archive, is_code

# What students call the parts and versions of their own work.
PART = re.compile(
    r"(assignment|hw|homework|lab|part|task|problem|ex|exercise|q|v|version|try|old|new|final|draft"
    r"|backup|copy|src|code|docs?|report|tests?|data|images?|main|search|utils?|solutions?|readme"
    r"|源?代码|源码|程序|实验|报告|作业|任务|题目?|截图|附件|新建文件夹|副本|[第次版一二三四五六七八九十]"
    r"|\d{1,3}(?!\d)){1,6}"
)


def is_someones(node: Node, directory: Directory) -> bool:
    """It is named for a student or a group, by a platform or after the roster."""
    if layouts.is_from_a_platform([node]):
        return True
    match = directory.find(Person(label=label_of(node)))
    return bool(match.found or match.suspects) and not SECTION.fullmatch(label_of(node))


def holds_a_class(name: str, inside: Sequence[Node], directory: Directory, stem: str) -> bool:
    """`inside` is the folder's listing, and `stem` is the name that students give their file."""
    if layouts.is_from_a_platform(inside):
        return True
    if GROUP_WORD.search(name):
        return False
    works = [it for it in inside if it.is_folder or is_archive(it) or is_code(it.name)]
    labels = [label for it in works if not is_a_part(label := label_of(it), stem)]
    if 2 * len(labels) <= len(works):
        return False
    people = {it for label in labels for it in directory.find(Person(label=label)).found}
    own = student_numbers(name)
    numbers = {it for label in labels for it in student_numbers(label)[:1]} - set(own)
    if len(people) > 1 or len(numbers) > 1:
        return True
    is_listed = any(compact(person.section) == compact(name) for person in directory.people)
    has_one = bool(people or numbers)
    return (is_listed or bool(SECTION.fullmatch(name))) and (has_one or not own)


def are_all_classes(insides: Sequence[Sequence[Node]], stem: str) -> bool:
    """Where names say nothing: every entry holds several folders, and no name comes twice."""
    names = Counter(label_of(node) for inside in insides for node in inside)
    return (
        len(insides) > 1
        and all(len(it) > 1 and all(n.is_folder or is_archive(n) for n in it) for it in insides)
        and max(names.values()) == 1
        and not any(is_a_part(name, stem) for name in names)
    )


def is_a_part(label: str, stem: str = "") -> bool:
    words = re.sub(r"[\W_]", "", label.casefold())
    is_a_number = words.isdigit()
    return not is_a_number and bool(words == stem or PART.fullmatch(words))
