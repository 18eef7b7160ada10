%YAML:1.0
---
hog: !!opencv-object-detector-hog
   winSize: [ 16, 8 ]
   blockSize: [ 8, 8 ]
   blockStride: [ 8, 4 ]
   cellSize: [ 4, 8 ]
   nbins: 3
   derivAperture: 1
   winSigma: 2.5000000000000000e+00
   histogramNormType: 0
   L2HysThreshold: 2.5000000000000000e-01
   gammaCorrection: 0
   nlevels: 32
   signedGradient: 1
   SVMDetector: [ -2., -1.66666663e+00, -1.33333337e+00, -1.,
       -6.66666687e-01, -3.33333343e-01, 0., 3.33333343e-01,
       6.66666687e-01, 1., 1.33333337e+00, 1.66666663e+00, 2. ]
