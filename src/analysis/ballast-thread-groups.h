#pragma once

#include "analysis/ballast-thread-matrix.h"

G_BEGIN_DECLS

/* A matrix's threads, grouped by where their cost lies; the largest group first. The same on every run. Immutable. */
#define BALLAST_TYPE_THREAD_GROUPS (ballast_thread_groups_get_type ())
BALLAST_EXPORT
G_DECLARE_FINAL_TYPE (BallastThreadGroups, ballast_thread_groups, BALLAST, THREAD_GROUPS, GObject)

/* Fails only when cancelled. Safe in any thread. */
BALLAST_EXPORT BallastThreadGroups *ballast_thread_groups_new (BallastThreadMatrix *matrix, GCancellable *cancellable,
                                                               GError **error);
BALLAST_EXPORT guint ballast_thread_groups_get_n_groups (BallastThreadGroups *self);
BALLAST_EXPORT const guint *ballast_thread_groups_get_threads (BallastThreadGroups *self, guint group,
                                                               guint *n_threads);

/* %BALLAST_NONE for a thread that the matrix leaves out. */
BALLAST_EXPORT guint ballast_thread_groups_get_group_of (BallastThreadGroups *self, guint thread);

/* The mean, over a group's threads, of one of the matrix's procedures. */
BALLAST_EXPORT double ballast_thread_groups_get_mean (BallastThreadGroups *self, guint group, guint procedure);

/* Plain text: "162 ranks (0, 1, 3, 5 …)", and a whole sentence on who they are and what they do. */
BALLAST_EXPORT char *ballast_thread_groups_dup_title (BallastThreadGroups *self, guint group);
BALLAST_EXPORT char *ballast_thread_groups_dup_sentence (BallastThreadGroups *self, guint group);

G_END_DECLS
