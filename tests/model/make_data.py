"""Writes the files in data/ that come from OpenCV and LIBLINEAR. Run it in that folder."""
import subprocess

import cv2
import numpy as np

hog = cv2.HOGDescriptor((16, 8), (8, 8), (8, 4), (4, 8), 3, 1, 2.5, 0, 0.25, False, 32, True)
# Weight i is (i - 6) / 3, which the C tests work out for themselves.
hog.setSVMDetector((np.arange(13, dtype=np.float32) - 6) / np.float32(3))

samples = np.random.default_rng(1).normal(size=(4, 12)).astype(np.float32)
labels = np.array([1, 0, 1, 0], np.int32)
svm = cv2.ml.SVM_create()
svm.setKernel(cv2.ml.SVM_LINEAR)
svm.train(samples, cv2.ml.ROW_SAMPLE, labels)

for extension in ("xml", "yml", "json", "xml.gz"):
    hog.save(f"hog.{extension}")
    svm.save(f"svm.{extension}")

with open("liblinear.txt", "w", encoding="ascii") as file:
    for label, row in zip(labels, samples):
        print(label, *(f"{i + 1}:{value}" for i, value in enumerate(row)), file=file)
subprocess.run(["liblinear-train", "-q", "-B", "1", "liblinear.txt", "liblinear.txt"], check=True)
np.savetxt("weights.txt", hog.svmDetector, "%.9g")
