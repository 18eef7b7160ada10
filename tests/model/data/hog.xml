<?xml version="1.0"?>
<opencv_storage>
<hog type_id="opencv-object-detector-hog">
  <winSize>
    16 8</winSize>
  <blockSize>
    8 8</blockSize>
  <blockStride>
    8 4</blockStride>
  <cellSize>
    4 8</cellSize>
  <nbins>3</nbins>
  <derivAperture>1</derivAperture>
  <winSigma>2.5000000000000000e+00</winSigma>
  <histogramNormType>0</histogramNormType>
  <L2HysThreshold>2.5000000000000000e-01</L2HysThreshold>
  <gammaCorrection>0</gammaCorrection>
  <nlevels>32</nlevels>
  <signedGradient>1</signedGradient>
  <SVMDetector>
    -2. -1.66666663e+00 -1.33333337e+00 -1. -6.66666687e-01
    -3.33333343e-01 0. 3.33333343e-01 6.66666687e-01 1. 1.33333337e+00
    1.66666663e+00 2.</SVMDetector></hog>
</opencv_storage>
