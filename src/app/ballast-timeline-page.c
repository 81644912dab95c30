#include "app/ballast-timeline-page-private.h"

#include <glib/gi18n.h>

#include "app/ballast-menus.h"
#include "app/ballast-recording-help.h"
#include "app/ballast-style.h"

G_DEFINE_FINAL_TYPE (BallastTimelinePage, ballast_timeline_page, BALLAST_TYPE_PAGE)

static void
subject_set (BallastTimelineSubject *self, const BallastTimelineSubject *other)
{
  g_set_object (&self->pairing, other->pairing);
  g_set_object (&self->rules, other->rules);
  g_set_object (&self->trial, other->trial);
  g_set_object (&self->analysis, other->analysis);
  self->metric = other->metric;
}

static void
subject_clear (BallastTimelineSubject *self)
{
  subject_set (self, &(BallastTimelineSubject){ NULL });
}

static GCancellable *
renew (GCancellable **cancellable)
{
  g_cancellable_cancel (*cancellable);
  g_clear_object (cancellable);
  return *cancellable = g_cancellable_new ();
}

static BallastScale
get_scale (BallastTimelinePage *self)
{
  return ballast_trial_state_get_scale (self->context.state);
}

gboolean
ballast_timeline_page_has_charts (BallastTimelinePage *self)
{
  return gtk_widget_get_mapped (self->paned) && self->chart != NULL && !self->is_outdated &&
         !ballast_worker_is_busy (self->tracer);
}

BallastMapView *
ballast_timeline_page_get_view (BallastTimelinePage *self)
{
  return gtk_widget_get_focus_child (GTK_WIDGET (self->map_view)) != NULL ? self->map_view : self->chart_view;
}

/* While the next charts are being made, the last ones stay, and fade if that takes long. */
static void
update (BallastTimelinePage *self)
{
  ballast_show_outdated (self->paned, self->is_outdated || ballast_worker_is_busy (self->tracer));
  gtk_spinner_set_spinning (self->spinner, gtk_widget_get_mapped (GTK_WIDGET (self->spinner)));
  ballast_timeline_page_update_actions (self);
  ballast_page_emit_changed (BALLAST_PAGE (self));
}

static void
show_words (BallastTimelinePage *self)
{
  g_autofree char *summary = ballast_timeline_describe (self->timeline, self->path, get_scale (self));
  g_autofree char *siblings = ballast_timeline_describe_siblings (self->timeline, self->path);
  g_autofree char *left_out = ballast_timeline_dup_note (self->timeline);
  g_autofree char *note = g_strjoin (" ", siblings ?: "", left_out, NULL);

  ballast_label_set_name (self->name, ballast_timeline_get_name (self->timeline, self->path));
  gtk_label_set_text (self->summary, summary);
  gtk_label_set_text (self->note, g_strstrip (note));
  gtk_widget_set_visible (self->note_bar, *note != '\0');
  gtk_widget_set_visible (self->sibling_button, siblings != NULL);
  ballast_path_list_show (self->paths, self->timeline, get_scale (self));
}

static void
adjust_charts (BallastTimelinePage *self)
{
  if (self->chart == NULL)
    return;

  guint thread = ballast_trial_state_get_thread (self->context.state);

  ballast_map_chart_set_scale (BALLAST_MAP_CHART (self->chart), get_scale (self));
  ballast_map_chart_set_scale (BALLAST_MAP_CHART (self->map), get_scale (self));
  ballast_timeline_chart_set_chosen_thread (self->chart, thread);
  ballast_time_map_set_chosen_thread (self->map, thread);
}

typedef struct
{
  BallastTimeline *timeline;
  guint path;
  GCancellable *cancellable;
  BallastCourse *course;
} Tracing;

static void
trace (gpointer data)
{
  Tracing *job = data;

  job->course = ballast_timeline_make_course (job->timeline, job->path, job->cancellable);
}

/* The stretch of time in view stays, so that paths can be held against each other. */
static void
show_course (gpointer page, gpointer data)
{
  BallastTimelinePage *self = page;
  Tracing *job = data;
  g_autoptr (BallastTimelineChart) chart = ballast_timeline_chart_new (job->course);
  g_autoptr (BallastTimeMap) map = ballast_time_map_new (job->course);
  g_autofree char *subject = ballast_tree_context_dup_title (&self->context);
  g_autofree char *title = ballast_timeline_dup_title (job->timeline, job->path, subject);
  /* Translators: a chart's title; %s is such as "solve in run-1". */
  g_autofree char *map_title = g_strdup_printf (_ ("Heat map of %s"), title);

  ballast_chart_set_title (BALLAST_CHART (chart), title);
  ballast_chart_set_title (BALLAST_CHART (map), map_title);
  g_signal_connect_object (chart, "changed", G_CALLBACK (ballast_map_chart_follow), map, G_CONNECT_SWAPPED);
  g_signal_connect_object (map, "changed", G_CALLBACK (ballast_map_chart_follow), chart, G_CONNECT_SWAPPED);
  if (self->chart != NULL)
    ballast_map_chart_follow (BALLAST_MAP_CHART (chart), BALLAST_MAP_CHART (self->chart));

  g_set_object (&self->course, job->course);
  g_set_object (&self->chart, chart);
  g_set_object (&self->map, map);
  adjust_charts (self);
  ballast_map_view_set_chart (self->chart_view, BALLAST_MAP_CHART (chart));
  ballast_map_view_set_chart (self->map_view, BALLAST_MAP_CHART (map));
  update (self);
}

static void
tracing_free (gpointer data)
{
  Tracing *job = data;

  g_object_unref (job->timeline);
  g_object_unref (job->cancellable);
  g_clear_object (&job->course);
  g_free (job);
}

void
ballast_timeline_page_show_path (BallastTimelinePage *self, guint path)
{
  if (path == self->path)
    return;

  Tracing job = { g_object_ref (self->timeline), path, g_object_ref (renew (&self->tracing)) };

  self->path = path;
  ballast_worker_submit (self->tracer, g_memdup2 (&job, sizeof job));
  show_words (self);
  ballast_path_list_select (self->paths, path);
  update (self);
}

static gboolean
lacks_time_data (BallastTimelinePage *self)
{
  if (self->context.comparison == NULL)
    return ballast_trial_get_n_signatures (ballast_trial_state_get_base_trial (self->context.state)) == 0;

  BallastComparison *whole = ballast_comparison_state_get_whole (self->context.comparison);

  for (guint i = 0; i < ballast_comparison_get_n_trials (whole); i++)
    if (ballast_trial_get_n_signatures (ballast_comparison_get_trial (whole, i)) == 0)
      return TRUE;
  return FALSE;
}

static void
show_unavailable (BallastTimelinePage *self, const GError *error)
{
  g_autofree char *markup = ballast_escape_markup (error->message);

  if (lacks_time_data (self) && adw_status_page_get_child (self->unavailable_page) == NULL)
    adw_status_page_set_child (self->unavailable_page, ballast_recording_help_new ());
  adw_status_page_set_description (self->unavailable_page, markup);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->unavailable_page));
  update (self);
}

typedef struct
{
  BallastTimelineSubject subject;
  GCancellable *cancellable;
  BallastTimeline *timeline;
  BallastTree *tree;
  GError *error;
} Listing;

static void
list (gpointer data)
{
  Listing *job = data;
  const BallastTimelineSubject *of = &job->subject;
  gpointer whole = of->pairing != NULL ? (gpointer) ballast_pairing_get_comparison (of->pairing) : of->trial;

  job->timeline = of->pairing != NULL
                      ? ballast_timeline_new_for_pairing (of->pairing, of->rules, job->cancellable, &job->error)
                      : ballast_timeline_new (of->trial, of->metric, of->analysis, job->cancellable, &job->error);
  if (job->timeline != NULL)
    job->tree = ballast_tree_new (whole, BALLAST_VIEW_TOP_DOWN, BALLAST_GROUPING_NONE, NULL)
                    ?: ballast_tree_new (whole, BALLAST_VIEW_FLAT, BALLAST_GROUPING_NONE, NULL);
}

static void
show_timeline (gpointer page, gpointer data)
{
  BallastTimelinePage *self = page;
  Listing *job = data;

  if (job->timeline == NULL)
    {
      show_unavailable (self, job->error);
      return;
    }

  guint same = ballast_timeline_page_find_same_path (self, job->timeline);

  g_set_object (&self->timeline, job->timeline);
  g_set_object (&self->tree, job->tree);
  self->path = BALLAST_NONE;
  self->is_outdated = FALSE;
  gtk_stack_set_visible_child (self->stack, self->paned);
  ballast_timeline_page_run_errand (self, same);
  if (self->is_focus_due)
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
listing_free (gpointer data)
{
  Listing *job = data;

  subject_clear (&job->subject);
  g_object_unref (job->cancellable);
  g_clear_object (&job->timeline);
  g_clear_object (&job->tree);
  g_clear_error (&job->error);
  g_free (job);
}

/* Fails if the trials' metrics cannot be paired, and while the findings are being made. */
static gboolean
get_subject (BallastTimelinePage *self, BallastTimelineSubject *subject, GError **error)
{
  if (self->context.comparison != NULL)
    {
      subject->rules = ballast_comparison_state_get_rules (self->context.comparison);
      subject->pairing = ballast_comparison_state_get_pairing (self->context.comparison, error);
      return subject->pairing != NULL;
    }

  g_autoptr (GError) reason = NULL;

  subject->trial = ballast_trial_state_get_trial (self->context.state);
  subject->metric = ballast_trial_state_get_measure (self->context.state)->metric;
  if (!lacks_time_data (self))
    subject->analysis = ballast_trial_state_get_analysis (self->context.state, &reason);
  return !g_error_matches (reason, G_IO_ERROR, G_IO_ERROR_PENDING);
}

static void
drop_listing (BallastTimelinePage *self)
{
  renew (&self->listing);
  ballast_worker_submit (self->lister, NULL);
  subject_clear (&self->subject);
  self->is_outdated = TRUE;
}

static void
refresh (BallastTimelinePage *self)
{
  BallastTimelineSubject subject = { NULL };
  g_autoptr (GError) error = NULL;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  if (!get_subject (self, &subject, &error))
    drop_listing (self);
  else if (subject.pairing != self->subject.pairing || subject.rules != self->subject.rules ||
           subject.trial != self->subject.trial || subject.metric != self->subject.metric ||
           subject.analysis != self->subject.analysis)
    {
      Listing *job = g_new0 (Listing, 1);

      drop_listing (self);
      subject_set (&self->subject, &subject);
      subject_set (&job->subject, &subject);
      job->cancellable = g_object_ref (self->listing);
      ballast_worker_submit (self->lister, job);
    }
  else if (!self->is_outdated)
    {
      show_words (self);
      adjust_charts (self);
    }

  if (error != NULL)
    show_unavailable (self, error);
  update (self);
}

/* Picking the chosen thread again lets it go. */
static void
thread_picked (BallastTimelinePage *self, GArray *threads)
{
  BallastTrialState *state = self->context.state;
  guint thread = g_array_index (threads, guint, 0);

  if (ballast_trial_state_can_choose_thread (state))
    ballast_trial_state_set_thread (state, thread != ballast_trial_state_get_thread (state) ? thread : BALLAST_NONE);
}

static void
show_menu (BallastTimelinePage *self, double x, double y, guint symbol, GtkWidget *view)
{
  g_clear_pointer (&self->popover, gtk_widget_unparent);
  ballast_pop_up_menu (&self->popover, self->chart_menu, view, x, y);
}

static void
ballast_timeline_page_map (GtkWidget *widget)
{
  BallastTimelinePage *self = BALLAST_TIMELINE_PAGE (widget);

  GTK_WIDGET_CLASS (ballast_timeline_page_parent_class)->map (widget);
  refresh (self);
  if (!self->is_outdated)
    ballast_timeline_page_run_errand (self, self->path);
}

/* An answer that came now would select a row behind the user's back. */
static void
ballast_timeline_page_unmap (GtkWidget *widget)
{
  BallastTimelinePage *self = BALLAST_TIMELINE_PAGE (widget);

  GTK_WIDGET_CLASS (ballast_timeline_page_parent_class)->unmap (widget);
  if (self->lister != NULL && ballast_worker_is_busy (self->lister))
    drop_listing (self);
  ballast_timeline_page_update_actions (self);
}

static gboolean
ballast_timeline_page_grab_focus (GtkWidget *widget)
{
  BallastTimelinePage *self = BALLAST_TIMELINE_PAGE (widget);

  self->is_focus_due = gtk_stack_get_visible_child (self->stack) != self->paned;
  return !self->is_focus_due && gtk_widget_grab_focus (GTK_WIDGET (self->chart_view));
}

static void
start_search (BallastPage *page)
{
  BallastTimelinePage *self = BALLAST_TIMELINE_PAGE (page);

  if (gtk_widget_get_mapped (self->paned))
    ballast_path_list_start_search (self->paths);
}

static BallastChart *
get_chart (BallastPage *page)
{
  BallastTimelinePage *self = BALLAST_TIMELINE_PAGE (page);

  return ballast_timeline_page_has_charts (self) ? BALLAST_CHART (self->chart) : NULL;
}

static void
ballast_timeline_page_dispose (GObject *object)
{
  BallastTimelinePage *self = BALLAST_TIMELINE_PAGE (object);

  if (self->context.state != NULL)
    g_signal_handlers_disconnect_by_data (ballast_tree_context_get_emitter (&self->context), self);
  g_cancellable_cancel (self->listing);
  g_cancellable_cancel (self->tracing);
  g_clear_object (&self->listing);
  g_clear_object (&self->tracing);
  g_clear_pointer (&self->lister, ballast_worker_free);
  g_clear_pointer (&self->tracer, ballast_worker_free);
  g_clear_pointer (&self->popover, gtk_widget_unparent);
  g_clear_weak_pointer (&self->actions);
  g_clear_weak_pointer (&self->selected_tree);
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), BALLAST_TYPE_TIMELINE_PAGE);
  subject_clear (&self->subject);
  g_clear_object (&self->timeline);
  g_clear_object (&self->tree);
  g_clear_object (&self->course);
  g_clear_object (&self->chart);
  g_clear_object (&self->map);
  ballast_tree_context_clear (&self->context);

  G_OBJECT_CLASS (ballast_timeline_page_parent_class)->dispose (object);
}

static void
ballast_timeline_page_class_init (BallastTimelinePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_timeline_page_dispose;
  widget_class->map = ballast_timeline_page_map;
  widget_class->unmap = ballast_timeline_page_unmap;
  widget_class->grab_focus = ballast_timeline_page_grab_focus;
  BALLAST_PAGE_CLASS (klass)->get_chart = get_chart;
  BALLAST_PAGE_CLASS (klass)->start_search = start_search;
  BALLAST_PAGE_CLASS (klass)->ignores_statistic = TRUE;

  g_type_ensure (BALLAST_TYPE_MAP_VIEW);
  g_type_ensure (BALLAST_TYPE_PATH_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/timeline-page.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastTimelinePage, stack);
  gtk_widget_class_bind_template_child (widget_class, BallastTimelinePage, spinner);
  gtk_widget_class_bind_template_child (widget_class, BallastTimelinePage, unavailable_page);
  gtk_widget_class_bind_template_child (widget_class, BallastTimelinePage, paned);
  gtk_widget_class_bind_template_child (widget_class, BallastTimelinePage, name);
  gtk_widget_class_bind_template_child (widget_class, BallastTimelinePage, summary);
  gtk_widget_class_bind_template_child (widget_class, BallastTimelinePage, note_bar);
  gtk_widget_class_bind_template_child (widget_class, BallastTimelinePage, note);
  gtk_widget_class_bind_template_child (widget_class, BallastTimelinePage, sibling_button);
  gtk_widget_class_bind_template_child (widget_class, BallastTimelinePage, chart_view);
  gtk_widget_class_bind_template_child (widget_class, BallastTimelinePage, map_view);
  gtk_widget_class_bind_template_child (widget_class, BallastTimelinePage, paths);
  gtk_widget_class_bind_template_child (widget_class, BallastTimelinePage, chart_menu);
  gtk_widget_class_bind_template_callback (widget_class, ballast_offer_menu);
  gtk_widget_class_bind_template_callback (widget_class, ballast_timeline_page_choose_path);
  gtk_widget_class_bind_template_callback (widget_class, thread_picked);
  gtk_widget_class_bind_template_callback (widget_class, show_menu);
  gtk_widget_class_bind_template_callback (widget_class, ballast_timeline_page_update_actions);
}

static void
ballast_timeline_page_init (BallastTimelinePage *self)
{
  static const BallastJobKind listing = { list, show_timeline, listing_free };
  static const BallastJobKind tracing = { trace, show_course, tracing_free };

  self->lister = ballast_worker_new (&listing, self);
  self->tracer = ballast_worker_new (&tracing, self);
  self->path = self->wanted_symbol = BALLAST_NONE;
  self->is_outdated = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
  ballast_hide_unmapped_pages (self->stack);
}

BallastPage *
ballast_timeline_page_new (const BallastTreeContext *context)
{
  BallastTimelinePage *self = g_object_new (BALLAST_TYPE_TIMELINE_PAGE, NULL);
  gpointer emitter = ballast_tree_context_get_emitter (context);

  self->context = ballast_tree_context_copy (context);
  g_signal_connect_swapped (emitter, "figures-changed", G_CALLBACK (refresh), self);
  g_signal_connect_swapped (emitter, "selection-changed", G_CALLBACK (ballast_timeline_page_note_selection), self);
  g_signal_connect_swapped (emitter, context->comparison != NULL ? "rules-changed" : "analysis-changed",
                            G_CALLBACK (refresh), self);
  return BALLAST_PAGE (self);
}
