#pragma once

#include "model/ballast-metric.h"

G_BEGIN_DECLS

#define BALLAST_CUBE_MAX_FIELDS 4

/* Whole numbers come last. */
typedef enum
{
  BALLAST_CUBE_REAL,
  BALLAST_CUBE_REALS,    /* the sum of several */
  BALLAST_CUBE_QUOTIENT, /* of two reals */
  BALLAST_CUBE_SIGNED,
  BALLAST_CUBE_UNSIGNED,
} BallastCubeNumber;

/* A number within a value. Most data types have one. */
typedef struct
{
  guint value_size;
  guint offset;
  guint size;
  BallastCubeNumber number;
  BallastCombine combine;
  gboolean is_count;  /* whatever the metric's unit */
  const char *suffix; /* nullable: of the metric's name */
} BallastCubeField;

/* Returns how many fields a value of this type has: none, if it cannot be read. */
guint ballast_cube_list_fields (const char *data_type, BallastCubeField fields[BALLAST_CUBE_MAX_FIELDS]);

G_END_DECLS
