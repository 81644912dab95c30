#pragma once

#include "library/ballast-sources.h"

G_BEGIN_DECLS

struct _BallastSources
{
  GObject parent_instance;

  BallastTrial *trial;
  BallastSaved *saved;
  char *folder;           /* the profile's own, or the one that it lies in */
  char *work_folder;      /* where the program ran, or else @folder */
  char *root;             /* nullable */
  GHashTable *root_index; /* made once, when first needed */

  GMutex mutex;
  GPtrArray *learnt;     /* mappings from ballast_sources_locate(), in the form of the saved ones */
  GHashTable *own_names; /* nullable: the base names in @folder */
};

/* Like ballast_sources_new(), with the top of the user's source tree (nullable), which is preferred to other places. */
BallastSources *ballast_sources_new_with_root (BallastTrial *trial, BallastSaved *saved, const char *root);
BallastTrial *ballast_sources_get_trial (BallastSources *self);

/* NULL if there is none. */
const char *ballast_sources_get_root (BallastSources *self);

/* Where the file that the trial calls @name lay when the program ran, as an absolute path. */
char *ballast_sources_dup_recorded_path (BallastSources *self, const char *name);

/* The absolute path of the file to edit: the user's own rather than a profile's copy. Fails as loading it does. */
char *ballast_sources_find_editable (BallastSources *self, const char *name, GCancellable *cancellable, GError **error);

G_END_DECLS
