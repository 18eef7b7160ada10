"""Prints IDF1 and MOTA at an IoU of 0.5: score_tracks.py LABELS TRACKS

Both files are in MOTChallenge's CSV. Labels whose seventh value is 0 do not count.
It needs py-motmetrics: pip install motmetrics 'numpy<2'
"""
import sys

import motmetrics  # type: ignore

if len(sys.argv) != 3:
    sys.exit(__doc__)
labels = motmetrics.io.loadtxt(sys.argv[1], min_confidence=1)
tracks = motmetrics.io.loadtxt(sys.argv[2], min_confidence=float("-inf"))
matches = motmetrics.utils.compare_to_groundtruth(labels, tracks, "iou", distth=0.5)
names = ["idf1", "mota", "recall", "precision", "num_switches", "num_unique_objects"]
print(motmetrics.metrics.create().compute(matches, metrics=names).to_string(index=False))
