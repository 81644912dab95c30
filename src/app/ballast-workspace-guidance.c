/* Puts a workspace where it is told to be: where a command line says, or where the one for the earlier run stood. */

#include "app/ballast-workspace-private.h"

#include "app/ballast-timeline-page.h"
#include "app/ballast-tree-page.h"
#include "library/ballast-sources-private.h"

static BallastTrialState *
get_state (BallastWorkspace *self, guint trial)
{
  return ballast_trial_lens_get_state (ballast_workspace_get_lens (self, trial));
}

void
ballast_workspace_set_source_root (BallastWorkspace *self, const char *root)
{
  for (guint i = 0; i < ballast_workspace_get_n_lenses (self); i++)
    ballast_trial_state_set_source_root (get_state (self, i), root);
}

GPtrArray *
ballast_workspace_list_sources (BallastWorkspace *self)
{
  GPtrArray *sources = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < ballast_workspace_get_n_lenses (self); i++)
    g_ptr_array_add (sources, g_object_ref (ballast_trial_state_get_sources (get_state (self, i))));
  return sources;
}

gboolean
ballast_workspace_choose_metric (BallastWorkspace *self, const char *name, GError **error)
{
  guint metric = ballast_trial_find_metric (ballast_trial_state_get_trial (self->state), name, error);

  if (metric != BALLAST_NONE)
    g_object_set (self->state, "metric", metric, NULL);
  return metric != BALLAST_NONE;
}

/* The page on screen if it has rows, and otherwise the best that all trials have. */
static BallastTreePage *
choose_tree_page (BallastWorkspace *self, GtkWidget *wanted)
{
  BallastViewKind kind = BALLAST_VIEW_TOP_DOWN;

  if (BALLAST_IS_TREE_PAGE (wanted) && !ballast_tree_page_is_unavailable (BALLAST_TREE_PAGE (wanted)))
    return BALLAST_TREE_PAGE (wanted);
  for (guint i = 0; i < ballast_workspace_get_n_lenses (self); i++)
    kind = MAX (kind, ballast_view_choose_kind (ballast_trial_state_get_trial (get_state (self, i))));
  return ballast_workspace_get_tree_page (self, kind);
}

void
ballast_workspace_go_to (BallastWorkspace *self, const char *name, guint trial, const BallastSpot *spot)
{
  ballast_workspace_furnish (self);

  GtkWidget *page = name != NULL ? adw_view_stack_get_child_by_name (self->pages, name)
                                 : adw_view_stack_get_visible_child (self->pages);

  if (spot != NULL)
    {
      BallastTreePage *tree_page = choose_tree_page (self, page);

      ballast_tree_page_go_to_spot (tree_page, trial, spot);
      if (name == NULL)
        page = GTK_WIDGET (tree_page);
      else if (self->comparison == NULL && BALLAST_IS_TIMELINE_PAGE (page))
        ballast_timeline_page_go_to_procedure (BALLAST_TIMELINE_PAGE (page), spot->procedure);
      else if (self->comparison == NULL && g_str_equal (name, "threads"))
        g_action_group_activate_action (G_ACTION_GROUP (self->actions), "map-order-by",
                                        g_variant_new_uint32 (spot->procedure));
    }
  adw_view_stack_set_visible_child (self->pages, page);
}

static void
take_over_measure (BallastTrialState *state, BallastTrialState *old)
{
  BallastTrial *trial = ballast_trial_state_get_trial (state);
  BallastTrial *old_trial = ballast_trial_state_get_trial (old);
  const BallastMeasure *measure = ballast_trial_state_get_measure (old);
  GArray *chosen = ballast_trial_state_get_chosen_threads (old);

  for (guint i = 0; i < ballast_trial_get_n_metrics (old_trial); i++)
    {
      guint metric =
          ballast_trial_find_metric (trial, ballast_metric_get_name (ballast_trial_get_metric (old_trial, i)), NULL);

      if (metric != BALLAST_NONE)
        ballast_trial_state_set_sides (state, metric, ballast_trial_state_get_sides (old, i));
      if (metric != BALLAST_NONE && i == measure->metric)
        g_object_set (state, "metric", metric, NULL);
    }
  if (measure->statistic != BALLAST_STATISTIC_THREAD)
    g_object_set (state, "statistic", measure->statistic, NULL);

  /* In a run of another size, the same numbers would be other threads. */
  if (ballast_trial_get_n_threads (trial) != ballast_trial_get_n_threads (old_trial))
    return;
  if (chosen != NULL)
    ballast_trial_state_set_chosen_threads (state, (const guint *) chosen->data, chosen->len);
  if (measure->statistic == BALLAST_STATISTIC_THREAD)
    ballast_trial_state_set_thread (state, measure->thread);
}

/* The old rows are those of the filtered trial, so they are looked for only once the new one is filtered too. */
static void
release_pages_if_settled (BallastWorkspace *self)
{
  if (ballast_trial_lens_is_filtering (self->lens) ||
      ballast_trial_lens_get_shown_focus (self->lens) != ballast_trial_state_get_focus (self->state))
    return;

  g_signal_handlers_disconnect_by_func (self->lens, release_pages_if_settled, self);
  for (guint kind = 0; kind <= BALLAST_VIEW_FLAT; kind++)
    ballast_tree_page_release (ballast_workspace_get_tree_page (self, kind));
}

void
ballast_workspace_go_on_from (BallastWorkspace *self, BallastWorkspace *old, BallastComparison *both)
{
  guint focus = ballast_trial_state_get_focus (old->state);

  for (guint kind = 0; kind <= BALLAST_VIEW_FLAT; kind++)
    ballast_tree_page_take_over (ballast_workspace_get_tree_page (self, kind),
                                 ballast_workspace_get_tree_page (old, kind));
  ballast_workspace_set_source_root (self, ballast_sources_get_root (ballast_trial_state_get_sources (old->state)));
  take_over_measure (self->state, old->state);
  ballast_trial_lens_set_rules (self->lens, ballast_trial_lens_get_rules (old->lens));
  if (focus != BALLAST_NONE)
    ballast_trial_state_set_focus (self->state, ballast_comparison_find_symbol (both, 0, focus, 1));
  adw_view_stack_set_visible_child_name (self->pages, adw_view_stack_get_visible_child_name (old->pages));

  g_signal_connect_swapped (self->lens, "changed", G_CALLBACK (release_pages_if_settled), self);
  g_signal_connect_swapped (self->lens, "refused", G_CALLBACK (release_pages_if_settled), self);
  release_pages_if_settled (self);
}
