#pragma once

#include "fuzz/bundle.h"
#include "support/testing.h"

typedef struct _FuzzTarget FuzzTarget;

struct _FuzzTarget
{
  const char *name;

  /* Returns whether the parser took the input. A fault ends the program. */
  gboolean (*run) (const FuzzTarget *self, const guint8 *data, gsize size);

  const char *file_name;      /* for an input that is no bundle */
  const char *const *samples; /* nullable: the bundled samples that are seeds too */

  void (*add_seeds) (GArray *seeds); /* nullable */

  /* Nullable: puts an archive or checksums around the files, at which most changed inputs would otherwise stop. */
  void (*wrap) (GArray *files);
};

/* Ends with an empty name. */
extern const FuzzTarget fuzz_targets[];

const FuzzTarget *fuzz_find_target (const char *name);

/* Returns BundleFile: the target's files below "seeds", or those below "cases", which once showed a fault. */
GArray *fuzz_read_inputs (const FuzzTarget *target, const char *kind);

/* Those seeds, and the ones that are made of samples. The target takes them all. */
GArray *fuzz_list_seeds (const FuzzTarget *target);

gboolean fuzz_profile (const FuzzTarget *self, const guint8 *data, gsize size);
gboolean fuzz_formula (const FuzzTarget *self, const guint8 *data, gsize size);
gboolean fuzz_rules (const FuzzTarget *self, const guint8 *data, gsize size);
gboolean fuzz_library (const FuzzTarget *self, const guint8 *data, gsize size);
gboolean fuzz_archive (const FuzzTarget *self, const guint8 *data, gsize size);
gboolean fuzz_saved (const FuzzTarget *self, const guint8 *data, gsize size);
gboolean fuzz_phrases (const FuzzTarget *self, const guint8 *data, gsize size);

void fuzz_wrap_cube (GArray *files);
void fuzz_wrap_recording (GArray *files);
void fuzz_add_library_seeds (GArray *seeds);
void fuzz_add_archive_seeds (GArray *seeds);

/* Returns BundleFile: the profile that an input of a reader's target stands for. */
GArray *fuzz_make_files (const FuzzTarget *target, const guint8 *data, gsize size);

/* Makes them all that @folder holds, and returns the path that opens them. */
char *fuzz_write_profile (const GArray *files, const char *folder);

/* NULL if they are refused. The trial lasts until the next call. */
BallastTrial *fuzz_open_files (const GArray *files);

/* How much is done to a trial. Each step is several times slower, so the fuzzer takes it for fewer inputs. */
typedef enum
{
  FUZZ_VIEWS,
  FUZZ_ANALYSIS,
  FUZZ_OUTPUT,
} FuzzEffort;

extern FuzzEffort fuzz_effort;

/* Does to a trial what the programs do, since a bad one often crashes only then. */
void fuzz_exercise (BallastTrial *trial);

/* Stores @trial, which must then open with the same content. */
void fuzz_check_storing (BallastTrial *trial);

/* NULL if the trial's metric allows none. */
BallastAnalysis *fuzz_analyse (BallastTrial *trial, BallastRules *rules);

/* Text for people must be valid UTF-8, or NULL. */
void fuzz_check_text (const char *text);

/* Frees @error. */
void fuzz_check_refusal (GError *error);
