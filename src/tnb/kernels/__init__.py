"""The loops that numba compiles, the thin wrappers that allocate their arrays, and their cache.

Kernels take plain arrays and check no bounds. They often convert an index with `np.uint64`, because
numba tests every signed index for wrap-around, which is slow and prevents vector instructions.
Nothing here imports pandas or scikit-learn, and nothing outside this folder uses numba.
"""
