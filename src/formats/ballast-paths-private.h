#pragma once

#include "formats/ballast-pair-table-private.h"
#include "model/ballast-trial-builder-private.h"

G_BEGIN_DECLS

/*
 * Call paths of which a file may keep only the last few frames, and the tree and the tails that follow from them. An
 * element is a procedure, numbered from 0 by the reader.
 */

/* A stored path, or the beginning of one. Paths form a trie, in which a parent precedes its children. */
typedef struct
{
  guint32 parent;
  guint32 element;
  guint32 first_child;
  guint32 next_sibling;
  guint32 length;
  guint32 slot;         /* BALLAST_NONE if the file has no values for it */
  guint32 overlay : 1;  /* one of its elements is an overlay */
  guint32 original : 1; /* it was recorded, or a path that starts with it was; otherwise a viewer made it up */
} BallastPath;

typedef struct
{
  BallastTrialBuilder *builder;
  GArray *paths;
  GArray *path_of_element;
  BallastPairTable path_of_step;

  guint depth;          /* the longest stored path, overlays aside */
  gboolean is_complete; /* the file says that every path starts at a root */
} BallastPaths;

/* What the reader knows of each element. */
typedef struct
{
  guint (*get_symbol) (gpointer reader, guint element);
  guint (*get_scope) (gpointer reader, guint element);     /* in the procedure table, or BALLAST_NONE */
  guint (*get_root_slot) (gpointer reader, guint element); /* its part that had no caller, or BALLAST_NONE */
} BallastPathElements;

void ballast_paths_init (BallastPaths *self, BallastTrialBuilder *builder);
void ballast_paths_clear (BallastPaths *self);

static inline BallastPath *
ballast_paths_get (const BallastPaths *self, guint path)
{
  return &g_array_index (self->paths, BallastPath, path);
}

/* Paths without a @parent must come in the order of their elements. */
guint ballast_paths_add (BallastPaths *self, guint parent, guint element);

/* @parent extended by @element, or BALLAST_NONE. */
guint ballast_paths_find (const BallastPaths *self, guint parent, guint element);
GArray *ballast_paths_list_elements_backwards (const BallastPaths *self, guint path);

/* Whether the calls of a record made any calls themselves, or may have. */
gboolean ballast_paths_record_has_callees (const BallastPaths *self, const double *record);
gboolean ballast_paths_slot_has_callees (const BallastPaths *self, guint slot);

/* Adds the scopes of the tree and the tails to the sealed builder. */
gboolean ballast_paths_build_tree (const BallastPaths *self, const BallastPathElements *elements, gpointer reader,
                                   GCancellable *cancellable, GError **error);

G_END_DECLS
