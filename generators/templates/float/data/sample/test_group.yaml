# Accepts an absolute or a relative error of this size. Keep it the same for samples and secret tests.
output_validator_args: [float_tolerance, "1e-6"]
