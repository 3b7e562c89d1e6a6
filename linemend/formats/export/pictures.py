"""The picture files that go into a result."""


def type_of(image: bytes) -> str:
    return "png" if image.startswith(b"\x89PNG") else "jpeg"
