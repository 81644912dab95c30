#pragma once

#include <glib.h>

/* Leaves the element open. */
#define CUBE_METRIC(id, type, name, dtype, unit)                                                                       \
  "<metric id='" id "' type='" type "'><uniq_name>" name "</uniq_name><dtype>" dtype "</dtype><uom>" unit "</uom>"

typedef enum
{
  CUBE_BIG_ENDIAN = 1 << 0,
  CUBE_COMPRESSED = 1 << 1,
  CUBE_DENSE = 1 << 2,
} CubeStyle;

/* The header's checksum is always wrong. */
void cube_add_member (GByteArray *archive, const char *name, const void *data, gsize size);

/* @values has a row for each position. Unless the style is dense, rows of zeros are left out. */
void cube_add_metric (GByteArray *archive, CubeStyle style, guint id, const double *values, guint n_rows,
                      guint n_locations);

/* Adds anchor.xml, from what stands within <cube>, and the end mark. */
void cube_finish (GByteArray *archive, CubeStyle style, const char *xml);
