#pragma once

#include "ballast.h"

/* Starts GLib's test framework, under which a warning or a critical is fatal. */
void testing_init (int *argc, char ***argv);

/* The path of a bundled sample. */
char *testing_sample_path (const char *name);

/* A path in a folder of the running test's own, which is removed at the end. Parent folders are made. */
char *testing_scratch_path (const char *name);

/* Writes a scratch file, plain or gzipped, and returns its path. A negative @length means a string. */
char *testing_write_file (const char *name, const void *data, gssize length);
char *testing_write_gzip (const char *name, const void *data, gssize length);

/* The content of a file that must be there. */
GBytes *testing_read_file (const char *path);

/* Opens a profile that must open. */
BallastTrial *testing_open (const char *path);
BallastTrial *testing_open_sample (const char *name);

/* Opens a profile that must fail with a message that holds @words. */
void testing_assert_refused (const char *path, const char *words);

/*
 * A trial from TAU timers stated as text, one a line: `NAME CALLS CHILD_CALLS EXCLUSIVE INCLUSIVE [@GROUPS]`.
 * A line `--` starts the next rank. The metric is TIME.
 */
BallastTrial *testing_trial_from_timers (const char *text);

/*
 * A trial from stacks stated as text, one call a line: `main;solve EXCLUSIVE`, with `--` between ranks. It has the flat
 * and call-path timers that TAU writes at this @depth (0 for complete paths).
 */
BallastTrial *testing_trial_from_stacks (const char *text, guint depth);

/*
 * A trial from an indented tree, without calls. A frame is `NAME [FILE.c] [MODULE] [@CALL_LINE]`, a loop is `L12`, and
 * a line is `S13 COST [COST_ON_THREAD_1 ...]`. A name in angle brackets is a placeholder.
 */
BallastTrial *testing_trial_from_tree (const char *text);

/* Rows as indented lines of `NAME INCLUSIVE EXCLUSIVE`, costliest first, and the basis where it is not exact. */
char *testing_dump_view (BallastTrial *trial, BallastViewKind kind, const BallastMeasure *measure, guint max_depth);

char *testing_dump_rows (BallastView *view, const BallastMeasure *measure, guint max_depth);

/* The sums of the default metric, to any depth. */
void testing_assert_view (BallastTrial *trial, BallastViewKind kind, const char *expected);

/* A value of the Flat row of the procedure with this name. */
double testing_flat_value (BallastTrial *trial, const char *name, BallastQuantity quantity,
                           const BallastMeasure *measure);

/* A chart as an image; one of its pixels, as 0xAARRGGBB; and how many in the column @x have an ink. */
cairo_surface_t *testing_draw (gpointer chart, int width, int height, BallastPalette palette);
guint32 testing_get_pixel (cairo_surface_t *image, int x, int y);
int testing_count_ink (cairo_surface_t *image, int x, BallastPalette palette, BallastInk ink);

/*
 * Runs the test again in a process of its own, which can allocate no more than @megabytes beyond what it has at this
 * call. Returns TRUE in that process, and FALSE in the first one once the other has passed:
 *
 *   if (!testing_under_memory_cap (64))
 *     return;
 *
 * Mapped files do not count. Under a sanitizer, whose own memory would count, the test runs on without a cap.
 */
gboolean testing_under_memory_cap (guint megabytes);
