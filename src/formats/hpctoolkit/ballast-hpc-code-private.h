#pragma once

#include "model/ballast-trial-builder-private.h"

G_BEGIN_DECLS

/* Gives each procedure, loop and line of a database one symbol. */
typedef struct _BallastHpcCode BallastHpcCode;

/* The text is interned by the functions below, and NULL if unknown. */
typedef struct
{
  const char *name;
  const char *file;
  const char *module;
  guint line;
  guint last_line;
} BallastHpcPlace;

BallastHpcCode *ballast_hpc_code_new (BallastTrialBuilder *builder);
void ballast_hpc_code_free (BallastHpcCode *self);

const char *ballast_hpc_code_intern_name (BallastHpcCode *self, const char *name);

/* For a file or a module. NULL for what HPCToolkit writes in place of an unknown one. */
const char *ballast_hpc_code_intern_path (BallastHpcCode *self, const char *path);

guint ballast_hpc_code_get_procedure (BallastHpcCode *self, const BallastHpcPlace *place, gboolean is_placeholder);

/* A loop or a line of @procedure. The name in @place is not used. */
guint ballast_hpc_code_get_part (BallastHpcCode *self, guint procedure, BallastKind kind, const BallastHpcPlace *place);

/* Says that a frame of @procedure has a cost of its own, so that it needs a row in Flat even if it is a placeholder. */
void ballast_hpc_code_mark_costly (BallastHpcCode *self, guint procedure);

/* Sets the trial's source folder, and tells of the copies that the database at @folder names but lacks. Fails if a name
 * or a path was past a limit. */
gboolean ballast_hpc_code_finish (BallastHpcCode *self, const char *folder, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastHpcCode, ballast_hpc_code_free)

G_END_DECLS
