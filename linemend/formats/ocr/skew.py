"""Straightens a page that was scanned at a slant."""

import cv2
import numpy as np

from linemend._support.arrays import Array

_LEAST_DEGREES = 0.05


def straightened(picture: Array, text_mask: Array) -> tuple[Array, Array]:
    degrees = _slant(text_mask)
    if abs(degrees) < _LEAST_DEGREES:
        return picture, text_mask
    height, width = picture.shape
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    return (
        cv2.warpAffine(picture, turn, (width, height), flags=cv2.INTER_CUBIC, borderValue=(255,)),
        cv2.warpAffine(text_mask, turn, (width, height), flags=cv2.INTER_NEAREST),
    )


def _slant(text_mask: Array) -> float:
    """The median angle of the long lines, in degrees from the nearest axis."""
    angles = []
    for outline in cv2.findContours(text_mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        sides = cv2.minAreaRect(outline)[1]
        if max(sides) > 12 * min(sides) > 0:
            moments = cv2.moments(outline)
            angle = np.degrees(np.arctan2(2 * moments["mu11"], moments["mu20"] - moments["mu02"]) / 2)
            angles.append((angle + 45) % 90 - 45)
    return float(np.median(angles)) if angles else 0.0
