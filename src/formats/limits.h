/* What readers refuse, so that a small or damaged file cannot take all time and memory. The model's headers
 * bound coordinates, footprints, ids and the nesting of layers; docs/limits.md lists them all. */
#pragma once

#define PIENA_MAX_FILE_SIZE (256 << 20) /* bytes of a map or palette */
#define PIENA_MAX_NESTING 256           /* of JSON values or XML elements */
#define PIENA_MAX_JSON_VALUES (20 * 1000 * 1000)
#define PIENA_MAX_CHUNKS (1 << 17) /* that hold something, in all layers together; 4 KiB each */
#define PIENA_MAX_LAYERS 10000
#define PIENA_MAX_OBJECTS (1000 * 1000)
#define PIENA_MAX_PROJECT_SIZE (16 << 20) /* bytes of a project's file */
#define PIENA_MAX_DEFINITIONS 2000        /* classes, enums or tables in a project, each */
#define PIENA_MAX_FIELDS 1000             /* of one class */
