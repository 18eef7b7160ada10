path: .
train: [images/train]
val: &v train.txt
test: *v
kpt_shape: [1, 2]
names:
  0: cat
