/* A stand-in for libcuda.so.1 on which device memory is host memory and kernels do nothing.
   It lets host programs and our runtime be tested with no GPU. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define NOTHING(name) int name() { return 0; }
#define HANDLE(name) int name(int64_t *handle) { *handle = 1; return 0; }
#define ALLOC(name) int name(void **address, size_t size) { *address = malloc(size); return *address ? 0 : 2; }
#define FREE(name) int name(void *address) { free(address); return 0; }
#define FILL(name, type) int name(type *to, type value, size_t n) { while (n--) to[n] = value; return 0; }

NOTHING(cuInit) NOTHING(cuCtxSetCurrent) NOTHING(cuCtxSynchronize) NOTHING(cuModuleUnload)
NOTHING(cuStreamSynchronize) NOTHING(cuStreamDestroy_v2) NOTHING(cuStreamWaitEvent)
NOTHING(cuEventRecord) NOTHING(cuEventSynchronize) NOTHING(cuEventDestroy_v2)
NOTHING(cuMemHostRegister_v2) NOTHING(cuMemHostUnregister) NOTHING(cuFuncSetAttribute)
HANDLE(cuDevicePrimaryCtxRetain) HANDLE(cuStreamCreate) HANDLE(cuEventCreate)
HANDLE(cuModuleLoadDataEx) HANDLE(cuModuleGetFunction) HANDLE(cuDriverGetVersion)
ALLOC(cuMemAlloc_v2) ALLOC(cuMemHostAlloc) FREE(cuMemFree_v2) FREE(cuMemFreeHost)
FILL(cuMemsetD16Async, uint16_t) FILL(cuMemsetD32Async, uint32_t)

int cuMemcpyAsync(void *to, void *from, size_t size) { memcpy(to, from, size); return 0; }
int cuDeviceGet(int *device, int ordinal) { *device = 0; return ordinal ? 101 : 0; }
int cuDeviceGetName(char *name) { strcpy(name, "stub"); return 0; }
int cuDeviceGetAttribute(int *value, int which) { *value = which == 10 ? 32 : which == 75 ? 8 : 0; return 0; }
int cuLaunchKernelEx(unsigned *sizes) { return sizes[3] * sizes[4] * sizes[5] > 1024; }

int cuGetErrorName(int status, const char **name) {
  *name = status == 101 ? "CUDA_ERROR_INVALID_DEVICE" : status == 2 ? "CUDA_ERROR_OUT_OF_MEMORY" : "CUDA_ERROR_INVALID_VALUE";
  return 0;
}
