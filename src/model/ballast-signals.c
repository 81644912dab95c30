#include "model/ballast-signals-private.h"

#include <glib-unix.h>

static gboolean
cancel (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
  return G_SOURCE_CONTINUE;
}

static void
remove_source (gpointer id, GObject *cancellable)
{
  g_source_remove (GPOINTER_TO_UINT (id));
}

static void
catch_signal (int number, GCancellable *cancellable)
{
  struct sigaction handling;

  sigaction (number, NULL, &handling);
  if (handling.sa_handler == SIG_IGN)
    return;

  guint id = g_unix_signal_add (number, cancel, cancellable);

  g_object_weak_ref (G_OBJECT (cancellable), remove_source, GUINT_TO_POINTER (id));
  sigaction (number, NULL, &handling);
  handling.sa_flags |= (int) SA_RESETHAND;
  sigaction (number, &handling, NULL);
}

GCancellable *
ballast_cancel_on_signals (void)
{
  GCancellable *cancellable = g_cancellable_new ();

  catch_signal (SIGHUP, cancellable);
  catch_signal (SIGINT, cancellable);
  catch_signal (SIGTERM, cancellable);
  return cancellable;
}
