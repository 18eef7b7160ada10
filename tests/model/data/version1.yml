%YAML:1.0
---
model: !!opencv-object-detector-hog
   vksightVersion: 1
   name: "Straße \"1\""
   padding: [ 4, 2 ]
   threshold: -0.75
   trim: [ 1, 2, 12, 5 ]
   heights: [ 4, 90 ]
   winSize: [ 16, 8 ]
   blockSize: [ 8, 8 ]
   blockStride: [ 8, 4 ]
   cellSize: [ 4, 8 ]
   nbins: 3
   derivAperture: 1
   winSigma: 2.5
   histogramNormType: 0
   L2HysThreshold: 0.25
   gammaCorrection: 0
   nlevels: 32
   signedGradient: 1
   SVMDetector: [
       -2.00000000, -1.66666663, -1.33333337, -1.00000000,
       -0.666666687, -0.333333343, 0.00000000, 0.333333343,
       0.666666687, 1.00000000, 1.33333337, 1.66666663,
       2.00000000 ]
