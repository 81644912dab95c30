/*
 * Preloaded into the window by probe.py, and by every test under the sanitizers. It stops the program's tasks at a
 * chosen point, so that a test can interrupt them there without racing a timer, and it tells how much memory is
 * allocated.
 *
 * A task takes a step as it starts, and another whenever it asks whether it was cancelled. Each line on the socket
 * BALLAST_PROBE gets a line in reply:
 *
 *   allow N    No task takes more than N steps.
 *   end        Lets all tasks go on once the last window is closed. There is no reply.
 *   do ACTION  Activates an action of the main window, such as "tab.page::flat". Replies 1 if there is one.
 *   settle     Waits until each task has ended or stopped, and the window is drawn. Replies with how many have
 *              stopped, how many of those are cancelled, and the bytes.
 */

#include <dlfcn.h>
#include <gtk/gtk.h>
#include <malloc.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <sys/socket.h>
#include <sys/un.h>

#define ORIGINAL(function) ((__typeof__ (&(function))) dlsym (RTLD_NEXT, #function))

typedef struct
{
  GTaskThreadFunc function;
  GCancellable *cancellable;
  guint n_steps;
  gboolean is_waiting;
} Job;

static int connection;
static GMutex lock;
static GCond allowed;
static guint max_steps = G_MAXUINT;
static GList *jobs;
static gboolean needs_frame;
static gboolean has_shown_chooser;
static _Thread_local Job *own_job;

static void
take_step (void)
{
  if (own_job == NULL)
    return;

  g_mutex_lock (&lock);
  own_job->is_waiting = TRUE;
  while (own_job->n_steps >= max_steps)
    g_cond_wait (&allowed, &lock);
  own_job->is_waiting = FALSE;
  own_job->n_steps++;
  g_mutex_unlock (&lock);
}

gboolean
g_cancellable_is_cancelled (GCancellable *cancellable)
{
  if (cancellable != NULL)
    take_step ();
  return ORIGINAL (g_cancellable_is_cancelled) (cancellable);
}

gboolean
g_cancellable_set_error_if_cancelled (GCancellable *cancellable, GError **error)
{
  if (cancellable != NULL)
    take_step ();
  return ORIGINAL (g_cancellable_set_error_if_cancelled) (cancellable, error);
}

static void
run_job (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  own_job = g_object_get_data (G_OBJECT (task), "probe-job");
  take_step ();
  own_job->function (task, source, data, cancellable);
  own_job = NULL;
}

static void
job_ended (GTask *task, GParamSpec *pspec, Job *job)
{
  jobs = g_list_remove (jobs, job);
  needs_frame = TRUE;
}

/* GTK has tasks too. */
static gboolean
is_in_program (gpointer function)
{
  Dl_info own;
  Dl_info program;

  /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
  return dladdr (function, &own) && dladdr ((gpointer) getauxval (AT_ENTRY), &program) &&
         own.dli_fbase == program.dli_fbase;
}

void
g_task_run_in_thread (GTask *task, GTaskThreadFunc task_func)
{
  if (is_in_program ((gpointer) task_func))
    {
      Job *job = g_new0 (Job, 1);

      job->function = task_func;
      job->cancellable = g_task_get_cancellable (task);
      task_func = run_job;
      jobs = g_list_prepend (jobs, job);
      g_object_set_data_full (G_OBJECT (task), "probe-job", job, g_free);
      g_signal_connect (task, "notify::completed", G_CALLBACK (job_ended), job);
    }
  ORIGINAL (g_task_run_in_thread) (task, task_func);
}

static gboolean
have_all_stopped (void)
{
  gboolean have_stopped = TRUE;

  g_mutex_lock (&lock);
  for (const GList *link = jobs; link != NULL; link = link->next)
    have_stopped &= ((Job *) link->data)->is_waiting && ((Job *) link->data)->n_steps >= max_steps;
  g_mutex_unlock (&lock);
  return have_stopped;
}

static guint
count_cancelled (void)
{
  guint n_cancelled = 0;

  for (const GList *link = jobs; link != NULL; link = link->next)
    n_cancelled += g_cancellable_is_cancelled (((Job *) link->data)->cancellable);
  return n_cancelled;
}

static size_t
count_allocated_bytes (void)
{
  size_t (*ask_sanitizer) (void) = dlsym (RTLD_DEFAULT, "__sanitizer_get_current_allocated_bytes");

  if (ask_sanitizer != NULL)
    return ask_sanitizer ();

  struct mallinfo2 heap = mallinfo2 ();

  return heap.uordblks + heap.hblkhd;
}

static GtkWidget *
get_window (void)
{
  return GTK_WIDGET (gtk_application_get_active_window (GTK_APPLICATION (g_application_get_default ())));
}

/* A task that ends can lead to a frame, and a frame to a task. */
static gboolean
reply_once_settled (gpointer data)
{
  static gint64 last_frame;
  GdkFrameClock *clock = get_window () != NULL ? gtk_widget_get_frame_clock (get_window ()) : NULL;

  if (!have_all_stopped ())
    return G_SOURCE_CONTINUE;
  if (clock != NULL && needs_frame)
    {
      needs_frame = FALSE;
      last_frame = gdk_frame_clock_get_frame_counter (clock);
      gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_UPDATE);
    }
  if (clock != NULL && gdk_frame_clock_get_frame_counter (clock) == last_frame)
    return G_SOURCE_CONTINUE;

  dprintf (connection, "%u %u %zu\n", g_list_length (jobs), count_cancelled (), count_allocated_bytes ());
  return G_SOURCE_REMOVE;
}

static gboolean
activate (gpointer detailed_name)
{
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;

  needs_frame = TRUE;
  dprintf (connection, "%d\n",
           g_action_parse_detailed_name (detailed_name, &name, &target, NULL) &&
               gtk_widget_activate_action_variant (get_window (), name, target));
  return G_SOURCE_REMOVE;
}

static void
allow (guint n_steps)
{
  g_mutex_lock (&lock);
  max_steps = n_steps;
  g_cond_broadcast (&allowed);
  g_mutex_unlock (&lock);
}

static gboolean
allow_all_once_closed (gpointer data)
{
  if (get_window () != NULL)
    return G_SOURCE_CONTINUE;
  allow (G_MAXUINT);
  return G_SOURCE_REMOVE;
}

/* In a thread, so that tasks can be let go whatever the main loop does. */
static gpointer
serve (gpointer data)
{
  char line[4096];

  while (fgets (line, sizeof line, data) != NULL)
    if (g_str_has_prefix (line, "allow "))
      {
        allow (g_ascii_strtoull (line + strlen ("allow "), NULL, 10));
        dprintf (connection, "\n");
      }
    else if (g_str_has_prefix (line, "end"))
      g_timeout_add (10, allow_all_once_closed, NULL);
    else if (g_str_has_prefix (line, "do "))
      g_idle_add_full (G_PRIORITY_DEFAULT, activate, g_strchomp (g_strdup (line + strlen ("do "))), g_free);
    else
      g_timeout_add_full (G_PRIORITY_LOW, 1, reply_once_settled, NULL, NULL);
  return NULL;
}

void
gtk_native_dialog_show (GtkNativeDialog *self)
{
  has_shown_chooser = TRUE;
  ORIGINAL (gtk_native_dialog_show) (self);
}

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */
void __sanitizer_malloc_hook (const void *block, size_t size);
int __lsan_is_turned_off (void);

/* GTK's file chooser leaks a kilobyte here and there, with stacks too short for a suppression. */
int
__lsan_is_turned_off (void)
{
  return has_shown_chooser;
}

/* GLib abandons its first table of quarks on purpose. Its short stack would match no suppression but one of all GLib.
 */
__attribute__ ((no_sanitize ("address", "undefined"))) void
__sanitizer_malloc_hook (const void *block, size_t size)
{
  static const void *volatile quarks;

  if (quarks == NULL && size == 2048 * sizeof (char *))
    quarks = block;
}
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */

__attribute__ ((constructor)) static void
connect_to_test (void)
{
  struct sockaddr_un address = { AF_UNIX };

  g_unsetenv ("LD_PRELOAD");
  if (g_getenv ("BALLAST_PROBE") == NULL)
    return;

  g_strlcpy (address.sun_path, g_getenv ("BALLAST_PROBE"), sizeof address.sun_path);
  connection = socket (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (connection < 0 || connect (connection, (struct sockaddr *) &address, sizeof address) != 0)
    g_error ("No test listens at %s", address.sun_path);
  g_thread_unref (g_thread_new ("probe", serve, fdopen (connection, "r")));
}

__attribute__ ((destructor)) static void
check_exit (void)
{
  if (jobs != NULL)
    g_critical ("The libraries are shut down while a task still uses them");
}
