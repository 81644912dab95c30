#pragma once

#include "analysis/ballast-lineup.h"

G_BEGIN_DECLS

/**
 * BallastTraffic:
 * @sender: the position of the rank or host that sent
 * @receiver: the position of the one that it sent to
 * @count: how many messages
 * @bytes: the sum of their sizes
 */
typedef struct
{
  guint sender;
  guint receiver;
  double count;
  double bytes;
} BallastTraffic;

/* Whether the profile says who sent to whom. TAU records that with TAU_COMM_MATRIX=1. */
BALLAST_EXPORT gboolean ballast_trial_has_messages (BallastTrial *self);

/* The messages that the chosen threads sent during the whole run, between peers: ranks, or hosts. Sparse and immutable.
 */
#define BALLAST_TYPE_MESSAGES (ballast_messages_get_type ())
BALLAST_EXPORT
G_DECLARE_FINAL_TYPE (BallastMessages, ballast_messages, BALLAST, MESSAGES, GObject)

/* Fails with %BALLAST_ERROR_UNAVAILABLE, and a sentence that says how to record them. Safe in any thread. */
BALLAST_EXPORT BallastMessages *ballast_messages_new (BallastTrial *trial, BallastFold fold, GCancellable *cancellable,
                                                      GError **error);
BALLAST_EXPORT BallastTrial *ballast_messages_get_trial (BallastMessages *self);
BALLAST_EXPORT BallastFold ballast_messages_get_fold (BallastMessages *self);

/* A peer's name is a rank's number or a host's name. A rank that only received may have no threads in the profile. */
BALLAST_EXPORT guint ballast_messages_get_n_peers (BallastMessages *self);
BALLAST_EXPORT char *ballast_messages_dup_peer_name (BallastMessages *self, guint peer);
BALLAST_EXPORT const guint *ballast_messages_get_threads (BallastMessages *self, guint peer, guint *n_threads);

/* The pairs with any message, by sender and then receiver. */
BALLAST_EXPORT const BallastTraffic *ballast_messages_get_traffic (BallastMessages *self, guint *n_pairs);

G_END_DECLS
