/*
 * The pages of a workspace. Making all of one trial's takes as long as the rest of a launch, so the Overview is drawn
 * first, with empty stand-ins for the others. They are furnished right after that frame, or as soon as one is needed.
 */

#include "app/ballast-workspace-private.h"

#include <glib/gi18n.h>

#include "app/ballast-details-page.h"
#include "app/ballast-threads-page.h"
#include "app/ballast-timeline-page.h"

enum
{
  /* A quick analysis is shown first too. */
  MAX_FRAMES_BEFORE_FURNISHING = 3,
};

static const char *const view_names[] = {
  [BALLAST_VIEW_TOP_DOWN] = "top-down", [BALLAST_VIEW_CALLERS] = "callers", [BALLAST_VIEW_FLAT] = "flat"
};

void
ballast_workspace_add_page (BallastWorkspace *self, BallastPage *page, const char *name, const char *title)
{
  g_autofree char *icon = g_strdup_printf ("ballast-%s-symbolic", name);

  adw_view_stack_add_titled_with_icon (self->pages, GTK_WIDGET (page), name, title, icon);
  g_signal_connect_object (page, "changed", G_CALLBACK (ballast_workspace_follow_page), self, G_CONNECT_SWAPPED);
}

void
ballast_workspace_add_tree_pages (BallastWorkspace *self)
{
  BallastTreeContext context = { self->state, self->comparison };

  for (guint kind = 0; kind < G_N_ELEMENTS (view_names); kind++)
    ballast_workspace_add_page (self, ballast_tree_page_new (&context, kind), view_names[kind],
                                ballast_view_kind_get_title (kind));
}

BallastTreePage *
ballast_workspace_get_tree_page (BallastWorkspace *self, BallastViewKind kind)
{
  return BALLAST_TREE_PAGE (ballast_workspace_find_page (self, view_names[kind]));
}

void
ballast_workspace_add_timeline_page (BallastWorkspace *self)
{
  BallastTreeContext context = { self->state, self->comparison };
  BallastPage *page = ballast_timeline_page_new (&context);

  ballast_workspace_add_page (self, page, "timeline", _ ("Timeline"));
  ballast_timeline_page_add_actions (BALLAST_TIMELINE_PAGE (page), self->actions);
}

void
ballast_workspace_stop_furnishing (BallastWorkspace *self)
{
  self->is_bare = FALSE;
  g_clear_handle_id (&self->furnishing, g_source_remove);
}

void
ballast_workspace_furnish (BallastWorkspace *self)
{
  if (!self->is_bare)
    return;

  g_autofree char *shown = g_strdup (adw_view_stack_get_visible_child_name (self->pages));
  GtkWidget *overview = adw_view_stack_get_child_by_name (self->pages, "overview");

  ballast_workspace_stop_furnishing (self);
  adw_view_stack_set_visible_child (self->pages, overview);
  while (gtk_widget_get_next_sibling (overview) != NULL)
    adw_view_stack_remove (self->pages, gtk_widget_get_next_sibling (overview));

  ballast_workspace_add_side_pane (self);
  ballast_workspace_add_tree_pages (self);
  ballast_workspace_add_page (self, ballast_threads_page_new (self->state), "threads", _ ("Threads"));
  ballast_workspace_add_timeline_page (self);
  ballast_workspace_add_page (self, ballast_details_page_new (self->lens), "details", _ ("Details"));
  ballast_workspace_add_page_actions (self);
  adw_view_stack_set_visible_child_name (self->pages, shown);
}

GtkWidget *
ballast_workspace_find_page (BallastWorkspace *self, const char *name)
{
  ballast_workspace_furnish (self);
  return adw_view_stack_get_child_by_name (self->pages, name);
}

static gboolean
furnish_now (gpointer self)
{
  BALLAST_WORKSPACE (self)->furnishing = 0;
  ballast_workspace_furnish (self);
  return G_SOURCE_REMOVE;
}

static void
furnish_next (BallastWorkspace *self)
{
  if (self->is_bare && self->furnishing == 0)
    self->furnishing = g_idle_add_full (G_PRIORITY_HIGH, furnish_now, self, NULL);
}

static gboolean
frame_began (GtkWidget *widget, GdkFrameClock *clock, gpointer n_frames)
{
  BallastWorkspace *self = BALLAST_WORKSPACE (widget);
  g_autoptr (GError) error = NULL;

  if (self->is_bare && ++*(guint *) n_frames < MAX_FRAMES_BEFORE_FURNISHING &&
      ballast_trial_state_get_analysis (self->state, &error) == NULL &&
      g_error_matches (error, G_IO_ERROR, G_IO_ERROR_PENDING))
    return G_SOURCE_CONTINUE;

  furnish_next (self);
  return G_SOURCE_REMOVE;
}

static void
add_stand_in (BallastWorkspace *self, const char *name, const char *title)
{
  BallastPage *page = g_object_new (BALLAST_TYPE_PAGE, NULL);

  g_signal_connect_object (page, "map", G_CALLBACK (furnish_next), self, G_CONNECT_SWAPPED);
  ballast_workspace_add_page (self, page, name, title);
}

void
ballast_workspace_begin_with_overview (BallastWorkspace *self, BallastPage *overview)
{
  ballast_workspace_add_page (self, overview, "overview", _ ("Overview"));
  for (guint kind = 0; kind < G_N_ELEMENTS (view_names); kind++)
    add_stand_in (self, view_names[kind], ballast_view_kind_get_title (kind));
  add_stand_in (self, "threads", _ ("Threads"));
  add_stand_in (self, "timeline", _ ("Timeline"));
  add_stand_in (self, "details", _ ("Details"));

  self->is_bare = TRUE;
  gtk_widget_add_tick_callback (GTK_WIDGET (self), frame_began, g_new0 (guint, 1), g_free);
}
