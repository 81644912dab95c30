#pragma once

#include "library/ballast-import.h"

G_BEGIN_DECLS

struct _BallastImport
{
  GObject parent_instance;

  BallastLibrary *library;
  char *application;
  char *experiment;
  GPtrArray *items;
  GPtrArray *notices;
  char *folder; /* nullable */
  guint n_unpacked;

  BallastProgress *step_progress;
  GMutex lock; /* for what follows */
  char *activity;
  double steps_done;
  double step_share;
  guint n_steps;
};

/* What follows is @share of a step. Takes @activity; NULL keeps the last. */
void ballast_import_begin_step (BallastImport *self, char *activity, double steps_done, double share, guint n_steps);

/* Marks @item if the library has it. Fails only if the library cannot be read. */
gboolean ballast_import_recognize (BallastImport *self, BallastImportItem *item, GCancellable *cancellable,
                                   GError **error);

struct _BallastImportItem
{
  GObject parent_instance;

  char *path;     /* what opens it; in the private folder if it came in an archive */
  char *location; /* where the user has it, as valid UTF-8 */
  char *run;      /* its name, after those of the folders and archives around it */
  char *program;  /* nullable: what the profile says was run */
  char *format;
  char *format_title;
  guint n_threads;
  char *fingerprint;
  GHashTable *sources; /* see ballast_stored_sources_digest() */
  char *plain_gap;     /* nullable: the notice to store on what was left out of its archive */
  char *notices;       /* nullable */
  BallastTrial *trial; /* nullable: spares reading it again */

  char *application;
  char *experiment;
  char *name;
  gboolean is_chosen;

  GMutex lock; /* for what follows */
  BallastImportState state;
  char *message;
  char *stored_path;
};

BallastImportItem *ballast_import_item_new (const char *path, const char *location);

/* Takes down what is listed of @trial, which the item does not keep. @gap is a further notice, or NULL. */
void ballast_import_item_describe (BallastImportItem *self, BallastTrial *trial, const char *gap);

/* Says that the library's @entry is the same run with less source text. */
void ballast_import_item_note_twin (BallastImportItem *self, BallastLibraryEntry *entry);
void ballast_import_item_set_result (BallastImportItem *self, BallastImportState state, const char *message,
                                     BallastLibraryEntry *entry);

/*
 * Proposes names for @items, all of which have a run. None is that of another, of one of the @earlier items or of one
 * of the library's @entries. @application and @experiment, unless NULL, hold for all.
 */
void ballast_propose_names (GPtrArray *items, GPtrArray *earlier, GPtrArray *entries, const char *application,
                            const char *experiment);

G_END_DECLS
