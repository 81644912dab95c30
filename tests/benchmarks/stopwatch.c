/*
 * Preloaded into the real window, this takes the steps in STOPWATCH_STEPS, one on each line: an action and perhaps its
 * argument, or one of the verbs below, or several with "; " between them. For each it prints, in milliseconds: the time
 * until the next frame, or -1; the longest for which the main loop did not listen; the most CPU time that it took
 * meanwhile; and the time until all was done.
 */

#include <gtk/gtk.h>
#include <time.h>

enum
{
  /* A step is over when no thread has had anything to do for this long. */
  QUIET_MS = 300,
  CHECK_MS = 50,
  /* Less than this is no work, but a timer such as this file's. */
  WORK_MICROSECONDS = 1000,
  /* A widget of this height is asked for its tooltip at so many points. */
  CHART_HEIGHT = 100,
  CHART_POINTS = 20,
};

static struct
{
  char **steps;
  guint n_started;
  char **commands;
  guint n_commands_done;
  GtkWindow *window;
  gint64 start;
  gint64 first_frame;
  gint64 woke;
  gint64 cpu_at_waking;
  gint64 cpu_of_others;
  gint64 last_work;
  gint64 longest_stall;
  gint64 longest_work;
} watch;

static gint64
read_clock (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return now.tv_sec * G_USEC_PER_SEC + now.tv_nsec / 1000;
}

static int
timed_poll (GPollFD *fds, guint n_fds, int timeout)
{
  gint64 now = g_get_monotonic_time ();
  gint64 work = read_clock (CLOCK_THREAD_CPUTIME_ID) - watch.cpu_at_waking;

  if (watch.woke != 0 && now - watch.woke > WORK_MICROSECONDS)
    {
      watch.longest_stall = MAX (watch.longest_stall, now - watch.woke);
      watch.longest_work = MAX (watch.longest_work, work);
      watch.last_work = now;
    }

  int result = g_poll (fds, n_fds, timeout);

  watch.woke = g_get_monotonic_time ();
  watch.cpu_at_waking = read_clock (CLOCK_THREAD_CPUTIME_ID);
  return result;
}

static void
painted (GdkFrameClock *clock, gpointer user_data)
{
  if (watch.first_frame == 0)
    watch.last_work = watch.first_frame = g_get_monotonic_time ();
}

static void
find_window (void)
{
  GApplication *application = g_application_get_default ();
  GtkWindow *window = application != NULL ? gtk_application_get_active_window (GTK_APPLICATION (application)) : NULL;

  if (window == NULL || !gtk_widget_get_mapped (GTK_WIDGET (window)))
    return;

  watch.window = window;
  watch.last_work = g_get_monotonic_time ();
  g_signal_connect_after (gtk_widget_get_frame_clock (GTK_WIDGET (window)), "after-paint", G_CALLBACK (painted), NULL);
  g_main_context_set_poll_func (NULL, timed_poll);
}

/* A page gives its table the focus. */
static GtkColumnView *
get_table (void)
{
  return GTK_COLUMN_VIEW (gtk_widget_get_ancestor (gtk_window_get_focus (watch.window), GTK_TYPE_COLUMN_VIEW));
}

static void
select_first_rows (guint n_rows)
{
  GtkSelectionModel *rows = gtk_column_view_get_model (get_table ());

  gtk_selection_model_select_range (rows, 0, MIN (n_rows, g_list_model_get_n_items (G_LIST_MODEL (rows))), TRUE);
}

static void
scroll_by_pages (double n_pages)
{
  GtkAdjustment *place = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (get_table ()));

  gtk_adjustment_set_value (place, gtk_adjustment_get_value (place) + n_pages * gtk_adjustment_get_page_size (place));
}

static GPtrArray *
list_mapped_widgets (void)
{
  GPtrArray *widgets = g_ptr_array_new_with_free_func (g_object_unref);

  g_ptr_array_add (widgets, g_object_ref (watch.window));
  for (guint i = 0; i < widgets->len; i++)
    for (GtkWidget *child = gtk_widget_get_first_child (widgets->pdata[i]); child != NULL;
         child = gtk_widget_get_next_sibling (child))
      if (gtk_widget_get_mapped (child))
        g_ptr_array_add (widgets, g_object_ref (child));
  return widgets;
}

static void
redraw_all (void)
{
  g_autoptr (GPtrArray) widgets = list_mapped_widgets ();

  for (guint i = 0; i < widgets->len; i++)
    gtk_widget_queue_draw (widgets->pdata[i]);
}

/* Along the widget's diagonal, which crosses a chart's frames or cells. */
static void
ask_for_tooltip (GtkWidget *widget, int point)
{
  g_autoptr (GtkTooltip) tooltip = g_object_new (GTK_TYPE_TOOLTIP, NULL);
  gboolean has_one = FALSE;

  g_signal_emit_by_name (widget, "query-tooltip", gtk_widget_get_width (widget) * (point + 1) / (CHART_POINTS + 1),
                         gtk_widget_get_height (widget) * (point + 1) / (CHART_POINTS + 1), FALSE, tooltip, &has_one);
}

/* One in each turn of the main loop, as a moving pointer asks. */
static gboolean
ask_for_next_tooltip (gpointer data)
{
  static int point;
  GPtrArray *widgets = data;
  GtkWidget *widget = widgets->pdata[widgets->len - 1];
  graphene_rect_t bounds;
  gboolean is_asked = gtk_widget_get_has_tooltip (widget) && gtk_widget_get_mapped (widget) &&
                      gtk_widget_compute_bounds (widget, GTK_WIDGET (watch.window), &bounds) && bounds.origin.y >= 0 &&
                      bounds.origin.y < (float) gtk_widget_get_height (GTK_WIDGET (watch.window));

  if (is_asked)
    ask_for_tooltip (widget, point);
  point = is_asked && bounds.size.height >= CHART_HEIGHT ? (point + 1) % CHART_POINTS : 0;
  if (point == 0)
    g_ptr_array_remove_index (widgets, widgets->len - 1);
  return widgets->len > 0;
}

static void
act (const char *command)
{
  g_auto (GStrv) words = g_strsplit (command, " ", 2);

  if (g_str_equal (words[0], "type"))
    gtk_editable_set_text (GTK_EDITABLE (gtk_window_get_focus (watch.window)), words[1]);
  else if (g_str_equal (words[0], "select"))
    gtk_selection_model_select_item (gtk_column_view_get_model (get_table ()), g_ascii_strtoull (words[1], NULL, 10),
                                     TRUE);
  else if (g_str_equal (words[0], "select-first"))
    select_first_rows (g_ascii_strtoull (words[1], NULL, 10));
  else if (g_str_equal (words[0], "tooltips"))
    g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, ask_for_next_tooltip, list_mapped_widgets (),
                     (GDestroyNotify) g_ptr_array_unref);
  else if (g_str_equal (words[0], "scroll"))
    scroll_by_pages (g_ascii_strtod (words[1], NULL));
  else if (g_str_equal (words[0], "redraw"))
    redraw_all ();
  else if (!gtk_widget_activate_action_variant (GTK_WIDGET (watch.window), words[0],
                                                words[1] != NULL ? g_variant_new_parsed (words[1], NULL) : NULL))
    g_error ("There is no action %s", words[0]);
}

/* A step's commands follow each other in the next turn of the main loop, while their figures are still to come. */
static gboolean
act_next (gpointer user_data)
{
  act (watch.commands[watch.n_commands_done++]);
  return watch.commands[watch.n_commands_done] != NULL;
}

static void
start_step (const char *step)
{
  watch.start = watch.last_work = g_get_monotonic_time ();
  watch.first_frame = watch.longest_stall = watch.longest_work = 0;
  g_strfreev (watch.commands);
  watch.commands = g_strsplit (step, "; ", -1);
  watch.n_commands_done = 0;
  if (act_next (NULL))
    g_idle_add (act_next, NULL);
}

static int
to_ms (gint64 microseconds)
{
  return (int) (microseconds / G_TIME_SPAN_MILLISECOND);
}

static gboolean
is_quiet (void)
{
  gint64 cpu_of_others = read_clock (CLOCK_PROCESS_CPUTIME_ID) - read_clock (CLOCK_THREAD_CPUTIME_ID);

  if (cpu_of_others - watch.cpu_of_others > WORK_MICROSECONDS)
    watch.last_work = g_get_monotonic_time ();
  watch.cpu_of_others = cpu_of_others;
  return to_ms (g_get_monotonic_time () - watch.last_work) >= QUIET_MS;
}

static gboolean
check (gpointer user_data)
{
  if (watch.window == NULL)
    find_window ();
  if (watch.window == NULL || !is_quiet ())
    return G_SOURCE_CONTINUE;

  /* Until the profile is open, there is no such action. */
  if (watch.n_started == 0 && !gtk_widget_activate_action (GTK_WIDGET (watch.window), "tab.dismiss-notices", NULL))
    return G_SOURCE_CONTINUE;

  if (watch.n_started > 0)
    g_print ("%d %d %d %d\n", watch.first_frame != 0 ? to_ms (watch.first_frame - watch.start) : -1,
             to_ms (watch.longest_stall), to_ms (watch.longest_work), to_ms (watch.last_work - watch.start));
  if (watch.steps[watch.n_started] != NULL)
    {
      start_step (watch.steps[watch.n_started++]);
      return G_SOURCE_CONTINUE;
    }
  gtk_window_close (watch.window);
  return G_SOURCE_REMOVE;
}

__attribute__ ((constructor)) static void
install (void)
{
  g_unsetenv ("LD_PRELOAD");
  watch.steps = g_strsplit (g_getenv ("STOPWATCH_STEPS"), "\n", -1);
  g_timeout_add_full (G_PRIORITY_LOW, CHECK_MS, check, NULL, NULL);
}
