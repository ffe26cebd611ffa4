site_name: gpuspec
