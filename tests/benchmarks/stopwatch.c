/*
 * Preloaded into the real window, this works it through its actions and prints a line for each step: the milliseconds
 * until the result is on the screen, those of the longest time that the main loop did not listen, those until all is
 * done, and the step's name.
 */

#include <gtk/gtk.h>

enum
{
  /* A step is over when the main loop has had nothing to do for this long. */
  QUIET_MS = 300,
  CHECK_MS = 50,
  /* Less than this is no work, but a timer such as this file's. */
  WORK_MICROSECONDS = 1000,
};

/* A step without a name only prepares the next. One without an action types its argument. */
static const struct
{
  const char *name;
  const char *action;
  const char *argument;
} steps[] = {
  { "Top-down: sort", "tab.sort", "'exclusive'" },
  { NULL, "tab.sort", "'inclusive'" },
  { "Top-down: change the metric", "tab.metric", "uint32 1" },
  { "Top-down: hot path", "tab.hot-path" },
  { NULL, "tab.search" },
  { "Top-down: search", NULL, "s" },
  { "Top-down: search", NULL, "smooth_flux" },
  { "Top-down: next match", "tab.next-match" },
  { NULL, "tab.end-search" },
  { NULL, "tab.collapse-all" },
  { "Top-down: expand a row", "tab.expand" },
  { "Top-down: expand all", "tab.expand-all" },
  { "Top-down, all expanded: sort", "tab.sort", "'exclusive'" },
  { "Top-down, all expanded: change the metric", "tab.metric", "uint32 0" },
  { "Top-down, all expanded: collapse a row", "tab.collapse" },
  { NULL, "tab.page", "'flat'" },
  { "Flat: sort", "tab.sort", "'inclusive'" },
  { "Flat: change the metric", "tab.metric", "uint32 1" },
  { NULL, "tab.search" },
  { "Flat: search", NULL, "s" },
  { "Flat: search", NULL, "smooth_flux" },
  { "Flat: next match", "tab.next-match" },
  { NULL, "tab.end-search" },
  { "Flat: expand a row", "tab.expand" },
  { "Flat: expand all", "tab.expand-all" },
  { NULL, "tab.page", "'callers'" },
  { "Callers: sort", "tab.sort", "'exclusive'" },
  { "Callers: change the metric", "tab.metric", "uint32 0" },
  { "Callers: expand a row", "tab.expand" },
  { "Callers: expand all", "tab.expand-all" },
};

static struct
{
  GtkWindow *window;
  guint n_started;
  gint64 start;
  gint64 first_frame;
  gint64 woke;
  gint64 last_work;
  gint64 longest_stall;
} watch;

static int
timed_poll (GPollFD *fds, guint n_fds, int timeout)
{
  gint64 now = g_get_monotonic_time ();

  if (watch.woke != 0 && now - watch.woke > WORK_MICROSECONDS)
    {
      watch.longest_stall = MAX (watch.longest_stall, now - watch.woke);
      watch.last_work = now;
    }

  int result = g_poll (fds, n_fds, timeout);

  watch.woke = g_get_monotonic_time ();
  return result;
}

static void
painted (GdkFrameClock *clock, gpointer user_data)
{
  if (watch.first_frame == 0)
    watch.last_work = watch.first_frame = g_get_monotonic_time ();
}

/* A page gives its table the focus as soon as it has one. */
static gboolean
has_table (void)
{
  GtkWidget *focus = watch.window != NULL ? gtk_window_get_focus (watch.window) : NULL;

  if (focus == NULL || GTK_IS_TEXT (focus))
    return focus != NULL;

  GtkWidget *table = gtk_widget_get_ancestor (focus, GTK_TYPE_COLUMN_VIEW);

  return table != NULL && gtk_widget_get_mapped (table);
}

static void
find_window (void)
{
  GApplication *application = g_application_get_default ();
  GtkWindow *window = application != NULL ? gtk_application_get_active_window (GTK_APPLICATION (application)) : NULL;

  if (window == NULL || !gtk_widget_get_mapped (GTK_WIDGET (window)))
    return;

  watch.window = window;
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, "gtk-cursor-blink", FALSE, NULL);
  g_signal_connect_after (gtk_widget_get_frame_clock (GTK_WIDGET (window)), "after-paint", G_CALLBACK (painted), NULL);
  g_main_context_set_poll_func (NULL, timed_poll);
}

static void
start_step (guint step)
{
  const char *argument = steps[step].argument;

  watch.start = watch.last_work = g_get_monotonic_time ();
  watch.first_frame = watch.longest_stall = 0;
  if (steps[step].action == NULL)
    gtk_editable_set_text (GTK_EDITABLE (gtk_window_get_focus (watch.window)), argument);
  else if (!gtk_widget_activate_action_variant (GTK_WIDGET (watch.window), steps[step].action,
                                                argument != NULL ? g_variant_new_parsed (argument, NULL) : NULL))
    g_error ("There is no action %s", steps[step].action);
}

static void
report_step (guint step)
{
  if (steps[step].name == NULL)
    return;
  if (watch.first_frame == 0)
    g_error ("Nothing was drawn for “%s”", steps[step].name);

  g_print ("%d\t%d\t%d\t%s\n", (int) ((watch.first_frame - watch.start) / G_TIME_SPAN_MILLISECOND),
           (int) (watch.longest_stall / G_TIME_SPAN_MILLISECOND),
           (int) ((watch.last_work - watch.start) / G_TIME_SPAN_MILLISECOND), steps[step].name);
}

static gboolean
check (gpointer user_data)
{
  if (watch.window == NULL)
    find_window ();
  /* The steps begin in Top-down. Until the profile is open, there is no such action. */
  if (watch.window != NULL && watch.n_started == 0 && !has_table ())
    gtk_widget_activate_action (GTK_WIDGET (watch.window), "tab.page", "s", "top-down");
  if (!has_table () || g_get_monotonic_time () - watch.last_work < QUIET_MS * G_TIME_SPAN_MILLISECOND)
    return G_SOURCE_CONTINUE;

  if (watch.n_started > 0)
    report_step (watch.n_started - 1);
  if (watch.n_started < G_N_ELEMENTS (steps))
    {
      start_step (watch.n_started++);
      return G_SOURCE_CONTINUE;
    }
  gtk_window_close (watch.window);
  return G_SOURCE_REMOVE;
}

__attribute__ ((constructor)) static void
install (void)
{
  g_unsetenv ("LD_PRELOAD");
  g_timeout_add_full (G_PRIORITY_LOW, CHECK_MS, check, NULL, NULL);
}
