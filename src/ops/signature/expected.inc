/* Made by tests/selftest/make_expected.py from tests/ops/signature/expected.py. */
static const vks_digest expected_signature = {1729, {
    -131, 147, -18, -12, 162, -24, 179, 107, 83, -452, -288, 172, -52, 60, 313, -308, 248, -113,
    6, 92, 48, 24, -67, 77, -111, -74, 155, -81, -221, -62, -57}};
