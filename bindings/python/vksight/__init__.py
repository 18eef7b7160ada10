"""Object detection with HOG and a linear SVM, on any Vulkan device.

    found = vksight.Detector("pedestrians").detect(image)

HOGDescriptor, get_frontal_face_detector and fhog_object_detector stand in for OpenCV's and dlib's.
"""
from . import _native
from ._detector import Detector, Tracker
from ._dlib import fhog_object_detector, get_frontal_face_detector, simple_object_detector
from ._learning import Evaluation, Outcome, evaluate, train
from ._model import Model
from ._native import DeviceError
from ._opencv import HOGDescriptor, HOGDescriptor_getDefaultPeopleDetector
from ._rectangles import point, rectangle, rectangles
from ._results import Box, Detections, LimitWarning, Track, Tracks

__version__ = _native.VERSION

__all__ = [
    "Box", "Detections", "Detector", "DeviceError", "Evaluation", "HOGDescriptor",
    "HOGDescriptor_getDefaultPeopleDetector", "LimitWarning", "Model", "Outcome", "Track",
    "Tracker", "Tracks", "evaluate", "fhog_object_detector", "get_frontal_face_detector", "point",
    "rectangle", "rectangles", "simple_object_detector", "train",
]
