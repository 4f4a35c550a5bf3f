# A shader NAME.STAGE becomes NAME.STAGE.inc: SPIR-V words to include in a uint32_t array.
# List each .inc file in BUILT_SOURCES and its source in EXTRA_DIST.
define compile_shader
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(GLSLANG) --quiet -V -x -o $@ $<
endef

%.vert.inc: %.vert
	$(compile_shader)
%.frag.inc: %.frag
	$(compile_shader)
%.comp.inc: %.comp
	$(compile_shader)
