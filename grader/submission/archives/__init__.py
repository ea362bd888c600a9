"""Folders and archives as one kind of tree, and one student's code gathered from it into memory.

Nothing is extracted under a name that an archive chose: paths are rebuilt from cleaned parts.
"""

from grader.submission.archives.formats import UNREADABLE, Unopenable
from grader.submission.archives.gathering import Gathered, Refused, gather
from grader.submission.archives.names import clean, is_code, long_path, portable, without_suffix
from grader.submission.archives.nodes import DiskNode, Node, archive_tree, is_archive, listing

__all__ = [
    "UNREADABLE",
    "DiskNode",
    "Gathered",
    "Node",
    "Refused",
    "Unopenable",
    "archive_tree",
    "clean",
    "gather",
    "is_archive",
    "is_code",
    "listing",
    "long_path",
    "portable",
    "without_suffix",
]
