#include "app/ballast-find-bar.h"

#include <glib/gi18n.h>

struct _BallastFindBar
{
  AdwBin parent_instance;

  GtkEditable *entry;
  GtkLabel *count;

  BallastCodeView *view;
  GtkSourceSearchSettings *settings;
  /* Of the view's buffer; NULL while the bar is closed. */
  GtkSourceSearchContext *context;
};

G_DEFINE_FINAL_TYPE (BallastFindBar, ballast_find_bar, ADW_TYPE_BIN)

static GtkTextBuffer *
get_buffer (BallastFindBar *self)
{
  return gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->view));
}

static char *
dup_count (BallastFindBar *self)
{
  int n_matches = gtk_source_search_context_get_occurrences_count (self->context);
  GtkTextIter start;
  GtkTextIter end;

  if (n_matches < 0 || gtk_source_search_settings_get_search_text (self->settings) == NULL)
    return g_strdup ("");
  if (n_matches == 0)
    return g_strdup (_ ("No matches"));

  gtk_text_buffer_get_selection_bounds (get_buffer (self), &start, &end);

  int position = gtk_source_search_context_get_occurrence_position (self->context, &start, &end);

  if (position > 0)
    /* Translators: which match is selected, and how many there are. */
    return g_strdup_printf (_ ("%1$'d of %2$'d"), position, n_matches);
  return g_strdup_printf (ngettext ("%'d match", "%'d matches", n_matches), n_matches);
}

static void
update_count (BallastFindBar *self)
{
  g_autofree char *text = dup_count (self);

  gtk_label_set_text (self->count, text);
}

static void
update_context (BallastFindBar *self)
{
  if (self->context != NULL)
    g_signal_handlers_disconnect_by_data (self->context, self);
  g_clear_object (&self->context);
  if (!gtk_widget_get_visible (GTK_WIDGET (self)) || gtk_widget_get_root (GTK_WIDGET (self->view)) == NULL)
    return;

  self->context = gtk_source_search_context_new (GTK_SOURCE_BUFFER (get_buffer (self)), self->settings);
  g_signal_connect_object (self->context, "notify::occurrences-count", G_CALLBACK (update_count), self,
                           G_CONNECT_SWAPPED);
  update_count (self);
}

/* A @direction of 0 stays on the selected match if that still is one. */
static void
find (BallastFindBar *self, int direction)
{
  GtkTextIter from;
  GtkTextIter to;
  GtkTextIter start;
  GtkTextIter end;

  if (self->context == NULL)
    return;

  gtk_source_search_settings_set_search_text (self->settings, gtk_editable_get_text (self->entry));
  gtk_text_buffer_get_selection_bounds (get_buffer (self), &from, &to);
  if (direction < 0
          ? gtk_source_search_context_backward (self->context, &from, &start, &end, NULL)
          : gtk_source_search_context_forward (self->context, direction > 0 ? &to : &from, &start, &end, NULL))
    {
      gtk_text_buffer_select_range (get_buffer (self), &start, &end);
      ballast_code_view_reveal_cursor (self->view);
    }
  else
    gtk_text_buffer_place_cursor (get_buffer (self), &from);
  update_count (self);
}

static void
find_typed (BallastFindBar *self)
{
  find (self, 0);
}

static void
find_next (BallastFindBar *self)
{
  find (self, 1);
}

static void
find_previous (BallastFindBar *self)
{
  find (self, -1);
}

static void
close_bar (BallastFindBar *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  update_context (self);
}

static void
ballast_find_bar_dispose (GObject *object)
{
  BallastFindBar *self = BALLAST_FIND_BAR (object);

  g_clear_object (&self->context);
  g_clear_object (&self->settings);
  gtk_widget_dispose_template (GTK_WIDGET (self), BALLAST_TYPE_FIND_BAR);

  G_OBJECT_CLASS (ballast_find_bar_parent_class)->dispose (object);
}

static void
ballast_find_bar_class_init (BallastFindBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_find_bar_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/find-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastFindBar, entry);
  gtk_widget_class_bind_template_child (widget_class, BallastFindBar, count);
  gtk_widget_class_bind_template_callback (widget_class, find_typed);
  gtk_widget_class_bind_template_callback (widget_class, find_next);
  gtk_widget_class_bind_template_callback (widget_class, find_previous);
  gtk_widget_class_bind_template_callback (widget_class, close_bar);
}

static void
ballast_find_bar_init (BallastFindBar *self)
{
  self->settings = g_object_new (GTK_SOURCE_TYPE_SEARCH_SETTINGS, "wrap-around", TRUE, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
ballast_find_bar_set_view (BallastFindBar *self, BallastCodeView *view)
{
  self->view = view;
  g_signal_connect_object (view, "notify::buffer", G_CALLBACK (update_context), self, G_CONNECT_SWAPPED);
}

void
ballast_find_bar_open (BallastFindBar *self)
{
  GtkTextIter start;
  GtkTextIter end;

  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  update_context (self);
  if (gtk_text_buffer_get_selection_bounds (get_buffer (self), &start, &end) &&
      gtk_text_iter_get_line (&start) == gtk_text_iter_get_line (&end))
    {
      g_autofree char *selected = gtk_text_iter_get_text (&start, &end);

      gtk_editable_set_text (self->entry, selected);
    }
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  gtk_editable_select_region (self->entry, 0, -1);
}
