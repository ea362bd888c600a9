"""Users' bytes as text."""


def detect_encoding(data: bytes) -> str:
    import chardet

    return (
        chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"] or "utf-8"
    )
