#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Runs jobs of one kind in a thread, one at a time. Only the newest is answered: the others are dropped. */
typedef struct _BallastWorker BallastWorker;

typedef struct
{
  /* In the thread. It may touch only what the job holds. */
  void (*run) (gpointer job);
  /* In the main loop. */
  void (*finish) (gpointer owner, gpointer job);
  GDestroyNotify free;
} BallastJobKind;

BallastWorker *ballast_worker_new (const BallastJobKind *kind, gpointer owner);

/* The owner is not called after this. */
void ballast_worker_free (BallastWorker *self);

/* Takes @job. %NULL only drops the earlier ones. */
void ballast_worker_submit (BallastWorker *self, gpointer job);
gboolean ballast_worker_is_busy (BallastWorker *self);

G_END_DECLS
