#include "analysis/ballast-messages.h"

#include "analysis/ballast-folding-private.h"
#include "model/ballast-arrays-private.h"
#include "model/ballast-trial-private.h"

#include <glib/gi18n-lib.h>

#define EVENT_PREFIX "Message size sent to node "

/* What an event's name says. A context event repeats a part of the plain one, as "EVENT : a => b". */
typedef struct
{
  guint32 rank;
  gboolean is_context;
} Address;

typedef struct
{
  guint32 rank; /* for hosts, unused */
  guint32 unit; /* of the folding, or BALLAST_NONE if the profile has none of its threads */
} Peer;

struct _BallastMessages
{
  GObject parent_instance;

  BallastTrial *trial;
  BallastFold fold;
  BallastFolding folding;
  GArray *peers;
  GArray *traffic;
};

G_DEFINE_FINAL_TYPE (BallastMessages, ballast_messages, G_TYPE_OBJECT)

static void
ballast_messages_finalize (GObject *object)
{
  BallastMessages *self = BALLAST_MESSAGES (object);

  g_clear_object (&self->trial);
  ballast_folding_clear (&self->folding);
  g_array_unref (self->peers);
  g_array_unref (self->traffic);

  G_OBJECT_CLASS (ballast_messages_parent_class)->finalize (object);
}

static void
ballast_messages_class_init (BallastMessagesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_messages_finalize;
}

static void
ballast_messages_init (BallastMessages *self)
{
  self->peers = g_array_new (FALSE, FALSE, sizeof (Peer));
  self->traffic = g_array_new (FALSE, FALSE, sizeof (BallastTraffic));
}

static Address
parse_address (BallastTrial *trial, guint event)
{
  const char *name = ballast_trial_get_event_name (trial, event);
  Address none = { BALLAST_NONE };
  char *end = NULL;

  if (!g_str_has_prefix (name, EVENT_PREFIX) || !g_ascii_isdigit (name[strlen (EVENT_PREFIX)]))
    return none;

  guint64 rank = g_ascii_strtoull (name + strlen (EVENT_PREFIX), &end, 10);

  end += strspn (end, " ");
  return rank <= G_MAXINT32 && (*end == '\0' || *end == ':') ? (Address){ (guint32) rank, *end == ':' } : none;
}

static gboolean
has_message_events (BallastTrial *trial)
{
  BallastEventValues values;

  for (guint event = 0; event < ballast_trial_get_n_events (trial); event++)
    if (parse_address (trial, event).rank != BALLAST_NONE &&
        ballast_events_get_values (trial->events, event, BALLAST_NONE, &values))
      return TRUE;
  return FALSE;
}

/**
 * ballast_trial_has_messages:
 * @self: a trial
 *
 * Returns: whether it says which rank sent messages to which
 */
gboolean
ballast_trial_has_messages (BallastTrial *self)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), FALSE);

  return self->threads->len > 0 && has_message_events (self);
}

static const BallastThread *
peek_thread (BallastMessages *self, guint thread)
{
  return &g_array_index (self->trial->threads, BallastThread, thread);
}

static int
compare_pairs (gconstpointer a, gconstpointer b)
{
  const BallastTraffic *left = a;
  const BallastTraffic *right = b;

  return left->sender != right->sender ? ballast_compare_indexes (&left->sender, &right->sender)
                                       : ballast_compare_indexes (&left->receiver, &right->receiver);
}

/* Adds the thread's messages, from its index to a rank. Contexts count only where the plain event is missing. */
static void
add_thread (BallastMessages *self, guint thread, const Address *addresses, GHashTable *plain_ranks)
{
  guint arrival = peek_thread (self, thread)->arrival;
  guint n_records = ballast_events_count_records (self->trial->events, arrival);

  g_hash_table_remove_all (plain_ranks);
  for (gboolean contexts = FALSE; contexts <= TRUE; contexts++)
    for (guint i = 0; i < n_records; i++)
      {
        guint event = 0;
        const BallastEventRecord *record = ballast_events_get_record (self->trial->events, arrival, i, &event);
        BallastTraffic traffic = { thread, addresses[event].rank, record->count, record->count * record->mean };

        if (traffic.receiver == BALLAST_NONE || addresses[event].is_context != contexts)
          continue;
        if (!contexts)
          g_hash_table_add (plain_ranks, GUINT_TO_POINTER (traffic.receiver));
        if (!contexts || !g_hash_table_contains (plain_ranks, GUINT_TO_POINTER (traffic.receiver)))
          g_array_append_val (self->traffic, traffic);
      }
}

static gboolean
has_rank (BallastMessages *self, guint rank)
{
  return ballast_find_sorted (self->trial->threads->data, self->trial->threads->len, sizeof (BallastThread), rank) !=
         NULL;
}

/* The profile's own ranks or hosts, and those that it knows only as receivers. */
static void
list_peers (BallastMessages *self)
{
  g_autoptr (GArray) threads = ballast_index_array_new ();
  g_autoptr (GHashTable) absent = g_hash_table_new (NULL, NULL);
  gboolean by_host = self->fold == BALLAST_FOLD_HOSTS;

  for (guint thread = 0; thread < self->trial->threads->len; thread++)
    ballast_index_array_add (threads, thread);
  ballast_folding_init (&self->folding, self->trial, threads, self->fold);
  for (guint unit = 0; unit < ballast_folding_count (&self->folding); unit++)
    {
      guint n = 0;
      Peer peer = { peek_thread (self, ballast_folding_get_threads (&self->folding, unit, &n)[0])->rank, unit };

      g_array_append_val (self->peers, peer);
    }

  for (guint i = 0; i < self->traffic->len; i++)
    {
      Peer peer = { g_array_index (self->traffic, BallastTraffic, i).receiver, BALLAST_NONE };

      if (!has_rank (self, peer.rank) && g_hash_table_add (absent, GUINT_TO_POINTER (by_host ? 0 : peer.rank)))
        g_array_append_val (self->peers, peer);
    }
  if (!by_host)
    g_array_sort (self->peers, ballast_compare_indexes);
}

static void
address_peers (BallastMessages *self)
{
  GArray *threads = self->trial->threads;
  g_autofree guint *peer_of = g_new0 (guint, threads->len);

  for (guint peer = 0; peer < self->peers->len; peer++)
    {
      guint n = 0;
      const guint *members = ballast_messages_get_threads (self, peer, &n);

      for (guint i = 0; i < n; i++)
        peer_of[members[i]] = peer;
    }

  for (guint i = 0; i < self->traffic->len; i++)
    {
      BallastTraffic *at = &g_array_index (self->traffic, BallastTraffic, i);

      at->sender = peer_of[at->sender];
      if (self->fold != BALLAST_FOLD_HOSTS)
        at->receiver = ballast_lower_bound (self->peers->data, self->peers->len, sizeof (Peer), at->receiver);
      else if (has_rank (self, at->receiver))
        at->receiver = peer_of[ballast_lower_bound (threads->data, threads->len, sizeof (BallastThread), at->receiver)];
      else
        at->receiver = self->peers->len - 1;
    }
}

static void
merge_pairs (GArray *traffic)
{
  BallastTraffic *at = &g_array_index (traffic, BallastTraffic, 0);
  guint n_kept = 0;

  g_array_sort (traffic, compare_pairs);
  for (guint i = 0; i < traffic->len; i++)
    if (n_kept > 0 && compare_pairs (&at[n_kept - 1], &at[i]) == 0)
      {
        at[n_kept - 1].count += at[i].count;
        at[n_kept - 1].bytes += at[i].bytes;
      }
    else
      at[n_kept++] = at[i];
  g_array_set_size (traffic, n_kept);
}

static const char *
explain_absence (BallastTrial *trial)
{
  if (!has_message_events (trial))
    return _ (
        "The profile does not say which rank sent messages to which. TAU records that when the program runs with TAU_COMM_MATRIX=1.");
  if (trial->threads->len == 0)
    return _ ("The profile keeps only statistics over its threads, so it does not say who sent the messages.");
  return _ ("The chosen threads sent no messages.");
}

/**
 * ballast_messages_new:
 * @trial: a trial
 * @fold: %BALLAST_FOLD_HOSTS for messages between hosts; otherwise they are between ranks
 * @cancellable: (nullable): stops the work
 * @error: return location for an error
 *
 * Returns: (transfer full): the messages, or %NULL with @error set
 */
BallastMessages *
ballast_messages_new (BallastTrial *trial, BallastFold fold, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (trial), NULL);

  g_autoptr (BallastMessages) self = g_object_new (BALLAST_TYPE_MESSAGES, NULL);
  g_autoptr (GHashTable) plain_ranks = g_hash_table_new (NULL, NULL);
  guint n_events = ballast_trial_get_n_events (trial);
  g_autofree Address *addresses = g_new0 (Address, n_events + 1);

  self->trial = g_object_ref (trial);
  self->fold = fold == BALLAST_FOLD_HOSTS ? fold : BALLAST_FOLD_RANKS;
  for (guint event = 0; event < n_events; event++)
    addresses[event] = parse_address (trial, event);
  for (guint thread = 0; thread < trial->threads->len && n_events > 0; thread++)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      if (ballast_trial_is_thread_chosen (trial, thread))
        add_thread (self, thread, addresses, plain_ranks);
    }

  if (self->traffic->len == 0)
    {
      g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE, explain_absence (trial));
      return NULL;
    }

  list_peers (self);
  address_peers (self);
  merge_pairs (self->traffic);
  return g_steal_pointer (&self);
}

/**
 * ballast_messages_get_trial:
 * @self: the messages
 *
 * Returns: (transfer none): the trial that they are of
 */
BallastTrial *
ballast_messages_get_trial (BallastMessages *self)
{
  g_return_val_if_fail (BALLAST_IS_MESSAGES (self), NULL);

  return self->trial;
}

BallastFold
ballast_messages_get_fold (BallastMessages *self)
{
  g_return_val_if_fail (BALLAST_IS_MESSAGES (self), BALLAST_FOLD_RANKS);

  return self->fold;
}

guint
ballast_messages_get_n_peers (BallastMessages *self)
{
  g_return_val_if_fail (BALLAST_IS_MESSAGES (self), 0);

  return self->peers->len;
}

/**
 * ballast_messages_dup_peer_name:
 * @self: the messages
 * @peer: a peer's position
 *
 * Returns: (transfer full): the rank's number, or the host's name
 */
char *
ballast_messages_dup_peer_name (BallastMessages *self, guint peer)
{
  g_return_val_if_fail (peer < ballast_messages_get_n_peers (self), NULL);

  guint n = 0;
  const guint *threads = ballast_messages_get_threads (self, peer, &n);

  if (self->fold == BALLAST_FOLD_HOSTS)
    return g_strdup (ballast_folding_name_host (self->trial, n > 0 ? threads[0] : BALLAST_NONE));
  return g_strdup_printf ("%u", g_array_index (self->peers, Peer, peer).rank);
}

/**
 * ballast_messages_get_threads:
 * @self: the messages
 * @peer: a peer's position
 * @n_threads: (out): how many of its threads the profile has
 *
 * Returns: (array length=n_threads) (transfer none) (nullable): their indexes, ascending
 */
const guint *
ballast_messages_get_threads (BallastMessages *self, guint peer, guint *n_threads)
{
  g_return_val_if_fail (BALLAST_IS_MESSAGES (self) && peer < self->peers->len && n_threads != NULL, NULL);

  guint unit = g_array_index (self->peers, Peer, peer).unit;

  *n_threads = 0;
  return unit != BALLAST_NONE ? ballast_folding_get_threads (&self->folding, unit, n_threads) : NULL;
}

/**
 * ballast_messages_get_traffic:
 * @self: the messages
 * @n_pairs: (out): how many pairs have any
 *
 * Returns: (array length=n_pairs) (transfer none): those pairs, by sender and then receiver
 */
const BallastTraffic *
ballast_messages_get_traffic (BallastMessages *self, guint *n_pairs)
{
  g_return_val_if_fail (BALLAST_IS_MESSAGES (self) && n_pairs != NULL, NULL);

  *n_pairs = self->traffic->len;
  return &g_array_index (self->traffic, BallastTraffic, 0);
}
