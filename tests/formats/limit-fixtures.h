/* Files that are past a limit, made with little work. Names are in the scratch folder. */

#pragma once

#include "formats/cube-writer.h"
#include "formats/hpc-fixtures.h"

#define LIMIT_TAU_HEADER(n_timers)                                                                                     \
  G_STRINGIFY (n_timers) " templated_functions_MULTI_TIME\n# Name Calls Subrs Excl Incl ProfileCalls #"

#define LIMIT_CUBE_METRICS "<metrics>" CUBE_METRIC ("0", "EXCLUSIVE", "m", "DOUBLE", "sec") "</metric></metrics>"

#define LIMIT_TAU_XML_START                                                                                            \
  "<profile_xml><thread id='t' node='0' context='0' thread='0'></thread><definitions thread='t'>"                      \
  "<metric id='0'><name>TIME</name></metric><event id='0'><name>main</name></event></definitions>"                     \
  "<profile thread='t'>"

/* A gzip file of @start, then @piece over and over, then @end. An empty @piece stands for a zero byte. */
typedef struct
{
  const char *start;
  const char *piece;
  const char *end;
  guint mebibytes;
  gboolean is_tight; /* it then inflates to about 1,000 times its size, and otherwise to about 200 times */
} LimitBomb;

void limit_write_bomb (const char *name, const LimitBomb *bomb);
void limit_append_gzip (GString *file, const void *data, gsize size, gboolean is_tight);

/* @start, then @piece this many times, then @end. @piece may have a %u for its number. */
char *limit_repeat (const char *start, const char *piece, guint n_pieces, const char *end);

/* One thread that enters a timer, reads each counter, and then enters the timer again and again. */
void limit_write_trace (guint n_counters, guint depth);

/* Writes a.cubex, in which each of the first metrics has one value. */
void limit_write_cube (const char *xml, guint n_metrics_with_values);
