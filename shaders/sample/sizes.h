/* Sizes that the sample's C and GLSL must agree on. */
#ifndef PT_SAMPLE_SIZES_H
#define PT_SAMPLE_SIZES_H

/* Every solid is a hexagonal prism or spindle, with six sectors of three triangles. */
#define SOLID_VERTICES 54
#define COLUMN_RINGS 6
#define COLUMN_COUNT (1 + 3 * COLUMN_RINGS * (COLUMN_RINGS + 1))
#define CRYSTAL_COUNT 4
#define SOLID_COUNT (CRYSTAL_COUNT + COLUMN_COUNT + 1) /* the last is the sea */

#define SHADOW_SIDE 512
#define BLOOM_REDUCTION 4 /* pixels of the picture to one of the bloom, each way */
#define BLOOM_GROUP_SIDE 8
#endif
