# Experiments on a pass, findings, and the frame's shaders.
libVkLayer_passtime_so_SOURCES += \
	agent/layer/contents.c agent/layer/contents.h \
	agent/layer/experiment.c agent/layer/experiment.h \
	agent/layer/pipelines.c agent/layer/pipelines.h \
	agent/layer/reads.c agent/layer/reads.h \
	agent/layer/shaders.c agent/layer/shaders.h
