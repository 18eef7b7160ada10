<?xml version="1.0"?>
<opencv_storage>
<opencv_ml_svm>
  <format>3</format>
  <svmType>C_SVC</svmType>
  <kernel>
    <type>LINEAR</type></kernel>
  <C>1.</C>
  <term_criteria><epsilon>1.1920928955078125e-07</epsilon>
    <iterations>1000</iterations></term_criteria>
  <var_count>12</var_count>
  <class_count>2</class_count>
  <class_labels type_id="opencv-matrix">
    <rows>2</rows>
    <cols>1</cols>
    <dt>i</dt>
    <data>
      0 1</data></class_labels>
  <sv_total>1</sv_total>
  <support_vectors>
    <_>
      3.47077399e-02 -1.41865984e-01 -1.18826322e-01 4.11842108e-01
      -3.02640736e-01 -2.29241356e-01 -2.86847651e-01 -1.30141512e-01
      -3.46655883e-02 -3.17506731e-01 1.78955436e-01 -2.70619243e-02</_></support_vectors>
  <uncompressed_sv_total>4</uncompressed_sv_total>
  <uncompressed_support_vectors>
    <_>
      3.45584184e-01 8.21618140e-01 3.30437064e-01 -1.30315721e+00
      9.05355871e-01 4.46374565e-01 -5.36953211e-01 5.81118107e-01
      3.64572406e-01 2.94132501e-01 2.84222420e-02 5.46712995e-01</_>
    <_>
      -7.36454070e-01 -1.62909955e-01 -4.82119322e-01 5.98846197e-01
      3.97221074e-02 -2.92456746e-01 -7.81908453e-01 -2.57192254e-01
      8.14218074e-03 -2.75602907e-01 1.29406381e+00 1.00672436e+00</_>
    <_>
      -2.71116257e+00 -1.88901329e+00 -1.74772099e-01 -4.22190398e-01
      2.13643000e-01 2.17321932e-01 2.11783886e+00 -1.11202073e+00
      -3.77605021e-01 2.04277158e+00 6.46703005e-01 6.63063347e-01</_>
    <_>
      -5.14006376e-01 -1.64807522e+00 1.67464748e-01 1.09014086e-01
      -1.22735202e+00 -6.83226645e-01 -7.20436797e-02 -9.44751620e-01
      -9.82699692e-02 9.54830274e-02 3.55862379e-02 -5.06291687e-01</_></uncompressed_support_vectors>
  <decision_functions>
    <_>
      <sv_count>1</sv_count>
      <rho>-9.4189704613513198e-02</rho>
      <alpha>
        1.</alpha>
      <index>
        0</index></_></decision_functions></opencv_ml_svm>
</opencv_storage>
