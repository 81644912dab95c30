#include "app/ballast-librarian.h"

#include "app/ballast-settings.h"
#include "app/ballast-tasks.h"
#include "app/ballast-worker.h"

enum
{
  POLL_INTERVAL_MS = 500,
};

struct _BallastLibrarian
{
  GObject parent_instance;

  BallastLibrary *library;
  char *search;
  gboolean lists_removed;

  BallastWorker *lister;
  guint poll_timer;
  GPtrArray *entries;
  guint64 stamp;
  gboolean is_current;
  char *problem;

  GQueue changes;
  guint n_polls_waited;
};

G_DEFINE_FINAL_TYPE (BallastLibrarian, ballast_librarian, G_TYPE_OBJECT)

static guint listed_signal;
static guint busy_changed_signal;

typedef struct
{
  BallastLibrary *library;
  char *search;
  gboolean lists_removed;
  gboolean trusts_stamp;
  guint64 stamp;
  GPtrArray *entries;
  GError *error;
} Listing;

typedef struct
{
  const BallastChangeKind *kind;
  BallastLibrary *library;
  gpointer owner;
  gpointer data;
} Change;

static void
set_polls_waited (BallastLibrarian *self, guint n_polls)
{
  gboolean was_busy = ballast_librarian_is_busy (self);

  self->n_polls_waited = n_polls;
  if (ballast_librarian_is_busy (self) != was_busy)
    g_signal_emit (self, busy_changed_signal, 0);
}

static void
run_listing (gpointer data)
{
  Listing *job = data;
  guint64 stamp = ballast_library_get_stamp (job->library);

  if (job->trusts_stamp && stamp == job->stamp)
    return;
  job->stamp = stamp;
  job->entries = job->lists_removed ? ballast_library_list_removed (job->library, &job->error)
                                    : ballast_library_list (job->library, job->search, &job->error);
}

static void
finish_listing (gpointer owner, gpointer data)
{
  BallastLibrarian *self = owner;
  Listing *job = data;

  if (self->changes.length == 0)
    set_polls_waited (self, 0);
  if (job->entries == NULL && job->error == NULL)
    return;

  g_free (self->problem);
  self->problem = job->error != NULL ? g_utf8_make_valid (job->error->message, -1) : NULL;
  self->stamp = job->stamp;
  self->is_current = job->entries != NULL;
  if (job->entries != NULL)
    {
      g_clear_pointer (&self->entries, g_ptr_array_unref);
      self->entries = g_steal_pointer (&job->entries);
    }
  g_signal_emit (self, listed_signal, 0);
}

static void
listing_free (gpointer data)
{
  Listing *job = data;

  g_object_unref (job->library);
  g_free (job->search);
  g_clear_pointer (&job->entries, g_ptr_array_unref);
  g_clear_error (&job->error);
  g_free (job);
}

static void
list (BallastLibrarian *self)
{
  if (self->poll_timer == 0)
    return;

  Listing job = { g_object_ref (self->library), g_strdup (self->search), self->lists_removed, self->is_current,
                  self->stamp };
  ballast_worker_submit (self->lister, g_memdup2 (&job, sizeof job));
}

static gboolean
poll_library (gpointer data)
{
  BallastLibrarian *self = data;
  gboolean is_listing = ballast_worker_is_busy (self->lister);

  set_polls_waited (self, is_listing || self->changes.length > 0 ? self->n_polls_waited + 1 : 0);
  if (!is_listing)
    list (self);
  return G_SOURCE_CONTINUE;
}

static void
change_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Change *change = data;
  GError *error = NULL;

  if (change->kind->run (change->library, change->data, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void start_next_change (BallastLibrarian *self);

static void
change_ended (GObject *source, GAsyncResult *result, gpointer user_data)
{
  BallastLibrarian *self = BALLAST_LIBRARIAN (source);
  Change *change = g_queue_peek_head (&self->changes);
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  if (change->owner != NULL)
    change->kind->finish (change->owner, change->data, error);
  g_queue_pop_head (&self->changes);
  change->kind->free (change->data);
  g_clear_weak_pointer (&change->owner);
  g_object_unref (change->library);
  g_free (change);

  self->is_current = FALSE;
  list (self);
  if (self->changes.length > 0)
    start_next_change (self);
  g_application_release (g_application_get_default ());
}

static void
start_next_change (BallastLibrarian *self)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, change_ended, NULL);

  g_task_set_task_data (task, g_queue_peek_head (&self->changes), NULL);
  ballast_run_task (task, change_in_thread);
}

void
ballast_librarian_change (BallastLibrarian *self, const BallastChangeKind *kind, gpointer owner, gpointer data)
{
  Change *change = g_new0 (Change, 1);

  change->kind = kind;
  change->library = g_object_ref (self->library);
  change->data = data;
  g_set_weak_pointer (&change->owner, owner);
  g_application_hold (g_application_get_default ());
  g_queue_push_tail (&self->changes, change);
  if (self->changes.length == 1)
    start_next_change (self);
}

static void
ballast_librarian_finalize (GObject *object)
{
  BallastLibrarian *self = BALLAST_LIBRARIAN (object);

  g_clear_handle_id (&self->poll_timer, g_source_remove);
  ballast_worker_free (self->lister);
  g_object_unref (self->library);
  g_clear_pointer (&self->entries, g_ptr_array_unref);
  g_free (self->search);
  g_free (self->problem);

  G_OBJECT_CLASS (ballast_librarian_parent_class)->finalize (object);
}

static void
ballast_librarian_class_init (BallastLibrarianClass *klass)
{
  GType type = G_TYPE_FROM_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ballast_librarian_finalize;

  listed_signal = g_signal_new ("listed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  busy_changed_signal = g_signal_new ("busy-changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
ballast_librarian_init (BallastLibrarian *self)
{
  static const BallastJobKind listing = { run_listing, finish_listing, listing_free };

  self->library = ballast_library_dup_default ();
  self->lister = ballast_worker_new (&listing, self);
}

BallastLibrarian *
ballast_librarian_new (void)
{
  return g_object_new (BALLAST_TYPE_LIBRARIAN, NULL);
}

void
ballast_restore_chosen_library (void)
{
  g_autoptr (GVariant) chosen = g_settings_get_value (ballast_get_settings (), "library");
  const char *path = g_variant_get_bytestring (chosen);
  const char *named = g_getenv ("BALLAST_LIBRARY");

  if (*path != '\0' && (named == NULL || *named == '\0'))
    {
      g_autoptr (BallastLibrary) library = ballast_library_new (path);

      ballast_library_set_default (library);
    }
}

void
ballast_librarian_choose (BallastLibrarian *self, const char *path)
{
  g_object_unref (self->library);
  self->library = ballast_library_new (path);
  ballast_library_set_default (self->library);
  g_settings_set_value (ballast_get_settings (), "library", g_variant_new_bytestring (path != NULL ? path : ""));

  ballast_worker_submit (self->lister, NULL);
  g_clear_pointer (&self->entries, g_ptr_array_unref);
  g_clear_pointer (&self->problem, g_free);
  self->is_current = FALSE;
  g_signal_emit (self, listed_signal, 0);
  list (self);
}

void
ballast_librarian_set_watching (BallastLibrarian *self, gboolean is_watching)
{
  g_clear_handle_id (&self->poll_timer, g_source_remove);
  if (is_watching)
    self->poll_timer = g_timeout_add (POLL_INTERVAL_MS, poll_library, self);
  else
    ballast_worker_submit (self->lister, NULL);
  list (self);
}

void
ballast_librarian_set_query (BallastLibrarian *self, const char *search, gboolean lists_removed)
{
  /* What can be done to an entry depends on which list it is from. */
  if (lists_removed != self->lists_removed)
    g_clear_pointer (&self->entries, g_ptr_array_unref);
  g_free (self->search);
  self->search = g_strdup (search);
  self->lists_removed = lists_removed;
  self->is_current = FALSE;
  list (self);
  if (self->entries == NULL)
    g_signal_emit (self, listed_signal, 0);
}

BallastLibrary *
ballast_librarian_get_library (BallastLibrarian *self)
{
  return self->library;
}

GPtrArray *
ballast_librarian_get_entries (BallastLibrarian *self)
{
  return self->entries;
}

const char *
ballast_librarian_get_problem (BallastLibrarian *self)
{
  return self->problem;
}

gboolean
ballast_librarian_is_busy (BallastLibrarian *self)
{
  return self->n_polls_waited > 1;
}
