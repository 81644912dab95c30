#include "app/ballast-source-pane.h"

#include <glib/gi18n.h>

#include "app/ballast-editor.h"
#include "app/ballast-file-dialog.h"
#include "app/ballast-find-bar.h"
#include "app/ballast-menus.h"
#include "views/ballast-namesakes-private.h"
#include "views/ballast-source-place-private.h"
#include "app/ballast-settings.h"
#include "app/ballast-style.h"
#include "app/ballast-window.h"

enum
{
  /* In milliseconds. The first is longer than a held key takes to repeat, so that rows passed over load nothing. */
  LOAD_DELAY = 60,
  SPINNER_DELAY = 400,
};

struct _BallastSourcePane
{
  AdwBin parent_instance;

  GtkLabel *title;
  GtkLabel *subtitle;
  GtkWidget *place_buttons;
  GtkButton *own_place_button;
  GtkWidget *locate_button;
  GtkWidget *note_bar;
  GtkLabel *note;
  GtkWidget *part_buttons;
  BallastFindBar *find_bar;
  GtkWidget *code_page;
  BallastCodeView *code_view;
  GtkLabel *message;
  GtkSpinner *spinner;

  BallastTrialState *state;
  GSimpleActionGroup *actions;
  gboolean wants_call_site;
  BallastSourcePlace place;
  /* The line to show, which is the place's until the user turns to another part of a huge file. */
  guint line;
  gboolean must_scroll;

  /* What was last loaded: a listing, or the name of a file that could not be and why. */
  BallastListing *listing;
  char *failed_name;
  char *failure;
  GCancellable *cancellable;
  guint timeout;
  /* The file that the open dialog asks for. */
  char *located_name;
  gboolean has_found_source;
};

G_DEFINE_FINAL_TYPE (BallastSourcePane, ballast_source_pane, ADW_TYPE_BIN)

static GParamSpec *has_found_source_property;

static void
choose_place (BallastSourcePane *self)
{
  guint row = BALLAST_NONE;
  BallastView *view = ballast_trial_state_get_selection (self->state, &row);
  BallastSourcePlace own = view != NULL ? ballast_view_get_own_place (view, row) : (BallastSourcePlace){ NULL };
  BallastSourcePlace call_site = view != NULL ? ballast_view_get_call_place (view, row) : (BallastSourcePlace){ NULL };
  gboolean is_call_site = call_site.file != NULL && (self->wants_call_site || own.file == NULL);
  GAction *action = g_action_map_lookup_action (G_ACTION_MAP (self->actions), "source-place");

  self->place = is_call_site ? call_site : own;
  if (self->place.file == NULL && view != NULL)
    self->place = ballast_view_find_place_above (view, row);
  self->line = self->place.line;
  self->must_scroll = TRUE;

  /* Below the top level of Callers, it is the row that makes the call. */
  gtk_button_set_label (self->own_place_button, view != NULL && ballast_view_get_kind (view) == BALLAST_VIEW_CALLERS
                                                    ? _ ("Caller")
                                                    : _ ("Callee"));
  gtk_widget_set_visible (self->place_buttons, call_site.file != NULL);
  g_simple_action_set_enabled (G_SIMPLE_ACTION (action), call_site.file != NULL && own.file != NULL);
  g_simple_action_set_state (G_SIMPLE_ACTION (action), g_variant_new_string (is_call_site ? "call-site" : "callee"));
}

static void
show_title (BallastSourcePane *self, const char *subtitle)
{
  g_autofree char *name = self->place.file != NULL ? g_filename_display_basename (self->place.file) : NULL;
  g_autofree char *title = name != NULL ? ballast_format_location (name, self->place.line) : g_strdup (_ ("Source"));

  gtk_label_set_text (self->title, title);
  gtk_label_set_text (self->subtitle, subtitle);
}

/* The page is the code, the message or the spinner. */
static void
show_page (BallastSourcePane *self, gpointer page)
{
  gboolean has_code = page == self->code_page;

  gtk_widget_set_visible (self->code_page, has_code);
  gtk_widget_set_visible (GTK_WIDGET (self->message), page == self->message);
  gtk_widget_set_visible (GTK_WIDGET (self->spinner), page == self->spinner);
  gtk_spinner_set_spinning (self->spinner, page == self->spinner);
  ballast_enable_action (self->actions, "find-in-source", has_code);
  ballast_enable_action (self->actions, "copy-source-path", has_code);
  ballast_enable_action (self->actions, "locate-source", self->place.file != NULL);
}

static void
show_message (BallastSourcePane *self, const char *subtitle, const char *message)
{
  show_title (self, subtitle);
  gtk_label_set_text (self->message, message);
  gtk_widget_set_visible (self->locate_button, self->place.file != NULL);
  show_page (self, self->message);
}

static char *
dup_mismatch (BallastSourcePane *self)
{
  guint n_lines = self->listing->n_lines;
  guint line = self->place.line > n_lines ? self->place.line : self->listing->last_measured_line;

  if (line <= n_lines)
    return NULL;
  return g_strdup_printf (
      ngettext (
          "The profile’s line %1$u is past the end of this file, which has %2$'u line. It may be another version.",
          "The profile’s line %1$u is past the end of this file, which has %2$'u lines. It may be another "
          "version.",
          n_lines),
      line, n_lines);
}

static void
show_notes (BallastSourcePane *self)
{
  BallastListing *listing = self->listing;
  g_autoptr (GPtrArray) notes = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  gboolean is_part = listing->first_line > 1 || listing->last_line < listing->n_lines;
  char *mismatch = dup_mismatch (self);

  if (mismatch != NULL)
    g_ptr_array_add (notes, mismatch);
  if (self->place.stand_in != NULL)
    g_ptr_array_add (notes, g_strdup_printf (_ ("The row has no source. It runs within “%s”, which is marked."),
                                             self->place.stand_in));
  if (is_part)
    g_ptr_array_add (notes, g_strdup_printf (_ ("Only lines %1$'u to %2$'u of %3$'u are shown and searched."),
                                             listing->first_line, listing->last_line, listing->n_lines));
  if (listing->has_cut_lines)
    g_ptr_array_add (notes, g_strdup (_ ("Very long lines are cut short.")));

  g_autofree char *text = g_strjoinv ("\n", (char **) notes->pdata);

  gtk_label_set_text (self->note, text);
  gtk_widget_set_visible (self->note_bar, notes->len > 0);
  gtk_widget_set_visible (self->part_buttons, is_part);
  gtk_widget_set_sensitive (gtk_widget_get_first_child (self->part_buttons), listing->first_line > 1);
  gtk_widget_set_sensitive (gtk_widget_get_last_child (self->part_buttons), listing->last_line < listing->n_lines);
  gtk_widget_set_visible (self->locate_button, mismatch != NULL || ballast_source_file_is_guess (listing->file));
}

static void
show_listing (BallastSourcePane *self)
{
  g_autofree char *path = ballast_dup_short_path (ballast_source_file_get_path (self->listing->file));

  show_title (self, path);
  show_notes (self);
  show_page (self, self->code_page);
  ballast_code_view_show (self->code_view, self->listing, self->place.line);
  if (self->must_scroll)
    ballast_code_view_go_to_line (self->code_view, self->line);
  self->must_scroll = FALSE;

  if (!self->has_found_source)
    {
      self->has_found_source = TRUE;
      g_object_notify_by_pspec (G_OBJECT (self), has_found_source_property);
    }
}

static void
stop_loading (BallastSourcePane *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_handle_id (&self->timeout, g_source_remove);
}

static BallastListingRequest
get_request (BallastSourcePane *self)
{
  return (BallastListingRequest){ ballast_trial_state_get_trial (self->state), self->place.file, self->line,
                                  *ballast_trial_state_get_measure (self->state),
                                  ballast_trial_state_get_scale (self->state) };
}

static void update (BallastSourcePane *self);

static void
loaded (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  BallastListing *listing = ballast_listing_load_finish (result, &error);

  /* Another file is wanted, or the pane is gone. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  BallastSourcePane *self = user_data;

  if (listing != NULL)
    {
      g_clear_pointer (&self->listing, ballast_listing_unref);
      self->listing = listing;
    }
  else
    {
      g_free (self->failed_name);
      g_free (self->failure);
      self->failed_name = g_strdup (self->place.file);
      self->failure = g_utf8_make_valid (error->message, -1);
    }
  update (self);
}

static void
show_spinner (gpointer user_data)
{
  BallastSourcePane *self = user_data;

  self->timeout = 0;
  show_title (self, _ ("Loading…"));
  show_page (self, self->spinner);
}

static void
start_loading (gpointer user_data)
{
  BallastSourcePane *self = user_data;
  BallastListingRequest request = get_request (self);

  self->cancellable = g_cancellable_new ();
  self->timeout = g_timeout_add_once (SPINNER_DELAY, show_spinner, self);
  ballast_listing_load_async (ballast_trial_state_get_sources (self->state), &request, self->listing, self->cancellable,
                              loaded, self);
}

static void
update (BallastSourcePane *self)
{
  BallastListingRequest request = get_request (self);

  stop_loading (self);
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  if (request.name == NULL)
    show_message (self, _ ("No source location"), _ ("The profile names no source file for this row."));
  else if (g_strcmp0 (request.name, self->failed_name) == 0)
    show_message (self, _ ("Not available"), self->failure);
  else if (self->listing != NULL && ballast_listing_answers (self->listing, &request))
    show_listing (self);
  else if (self->listing == NULL ? self->failed_name == NULL : g_str_equal (self->listing->request.name, request.name))
    start_loading (self);
  else
    {
      /* The file on show is no longer the row's. */
      if (self->listing != NULL)
        ballast_code_view_show (self->code_view, self->listing, 0);
      self->timeout = g_timeout_add_once (LOAD_DELAY, start_loading, self);
    }
}

static void
selection_changed (BallastSourcePane *self)
{
  choose_place (self);
  update (self);
}

static gboolean
explain_title (BallastSourcePane *self, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  if (!gtk_widget_get_visible (self->code_page) || self->listing == NULL)
    return ballast_set_tooltip (tooltip, self->place.file);

  g_autofree char *path = g_filename_display_name (ballast_source_file_get_path (self->listing->file));
  g_autofree char *text =
      g_strdup_printf (ballast_source_file_is_guess (self->listing->file)
                           ? _ ("The profile names %1$s\nFound by its name alone, so it may be another file: %2$s")
                       : ballast_source_file_is_stored (self->listing->file)
                           ? _ ("The profile names %1$s\nThis is the library’s copy of %2$s")
                           : _ ("The profile names %1$s\nFound at %2$s"),
                       self->listing->request.name, path);

  return ballast_set_tooltip (tooltip, text);
}

static void
change_place (GSimpleAction *action, GVariant *place, gpointer user_data)
{
  BallastSourcePane *self = user_data;

  self->wants_call_site = g_str_equal (g_variant_get_string (place, NULL), "call-site");
  selection_changed (self);
}

static void
turn_to_line (BallastSourcePane *self, guint line)
{
  self->line = line;
  self->must_scroll = TRUE;
  update (self);
}

static void
show_earlier_lines (BallastSourcePane *self)
{
  if (self->listing != NULL)
    turn_to_line (self, self->listing->first_line - 1);
}

static void
show_later_lines (BallastSourcePane *self)
{
  if (self->listing != NULL)
    turn_to_line (self, self->listing->last_line + 1);
}

static void
find_in_source (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_settings_set_boolean (ballast_get_settings (), "show-side-pane", TRUE);
  ballast_find_bar_open (BALLAST_SOURCE_PANE (self)->find_bar);
}

static void
copy_path (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  BallastSourcePane *self = user_data;

  if (self->listing == NULL)
    return;

  g_autofree char *path = g_filename_display_name (ballast_source_file_get_path (self->listing->file));

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), path);
}

/* The line is the cursor's, which stands on the row's own until the user moves it. */
static void
edit (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  BallastSourcePane *self = user_data;
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->code_view));
  gboolean is_on_show = gtk_widget_get_mapped (self->code_page) && self->listing != NULL && !self->must_scroll;
  GtkTextIter cursor;

  gtk_text_buffer_get_iter_at_mark (buffer, &cursor, gtk_text_buffer_get_insert (buffer));
  ballast_open_in_editor (GTK_WIDGET (self), ballast_trial_state_get_sources (self->state), self->place.file,
                          is_on_show ? self->listing->first_line + gtk_text_iter_get_line (&cursor) : self->place.line);
}

static void
load_anew (BallastSourcePane *self)
{
  g_clear_pointer (&self->listing, ballast_listing_unref);
  g_clear_pointer (&self->failed_name, g_free);
  selection_changed (self);
}

static void
located (GtkWidget *widget, const char *const *paths)
{
  BallastSourcePane *self = BALLAST_SOURCE_PANE (widget);
  g_autoptr (GError) error = NULL;

  if (!ballast_sources_locate (ballast_trial_state_get_sources (self->state), self->located_name, paths[0], &error))
    ballast_show_message (widget, "%s", error->message);

  load_anew (self);
}

static void
locate (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  BallastSourcePane *self = user_data;

  if (self->place.file == NULL)
    return;

  g_autofree char *name = g_filename_display_basename (self->place.file);
  /* Translators: a dialog's title; %s is the name of a source file. */
  g_autofree char *title = g_strdup_printf (_ ("Locate %s"), name);

  g_free (self->located_name);
  self->located_name = g_strdup (self->place.file);
  ballast_choose_files (GTK_WIDGET (self), GTK_FILE_CHOOSER_ACTION_OPEN, title, NULL, located);
}

static void
ballast_source_pane_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (ballast_source_pane_parent_class)->map (widget);
  update (BALLAST_SOURCE_PANE (widget));
}

static void
ballast_source_pane_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, BALLAST_SOURCE_PANE (object)->has_found_source);
}

static void
ballast_source_pane_dispose (GObject *object)
{
  BallastSourcePane *self = BALLAST_SOURCE_PANE (object);

  stop_loading (self);
  if (self->state != NULL)
    g_signal_handlers_disconnect_by_data (self->state, self);
  if (self->code_view != NULL)
    ballast_code_view_close (self->code_view);
  gtk_widget_dispose_template (GTK_WIDGET (self), BALLAST_TYPE_SOURCE_PANE);
  g_clear_object (&self->actions);
  g_clear_object (&self->state);
  g_clear_pointer (&self->listing, ballast_listing_unref);
  g_clear_pointer (&self->failed_name, g_free);
  g_clear_pointer (&self->failure, g_free);
  g_clear_pointer (&self->located_name, g_free);

  G_OBJECT_CLASS (ballast_source_pane_parent_class)->dispose (object);
}

static void
ballast_source_pane_class_init (BallastSourcePaneClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = ballast_source_pane_get_property;
  object_class->dispose = ballast_source_pane_dispose;
  widget_class->map = ballast_source_pane_map;

  has_found_source_property =
      g_param_spec_boolean ("has-found-source", NULL, NULL, FALSE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (object_class, 1, has_found_source_property);

  g_type_ensure (BALLAST_TYPE_CODE_VIEW);
  g_type_ensure (BALLAST_TYPE_FIND_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/source-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastSourcePane, title);
  gtk_widget_class_bind_template_child (widget_class, BallastSourcePane, subtitle);
  gtk_widget_class_bind_template_child (widget_class, BallastSourcePane, place_buttons);
  gtk_widget_class_bind_template_child (widget_class, BallastSourcePane, own_place_button);
  gtk_widget_class_bind_template_child (widget_class, BallastSourcePane, locate_button);
  gtk_widget_class_bind_template_child (widget_class, BallastSourcePane, note_bar);
  gtk_widget_class_bind_template_child (widget_class, BallastSourcePane, note);
  gtk_widget_class_bind_template_child (widget_class, BallastSourcePane, part_buttons);
  gtk_widget_class_bind_template_child (widget_class, BallastSourcePane, find_bar);
  gtk_widget_class_bind_template_child (widget_class, BallastSourcePane, code_page);
  gtk_widget_class_bind_template_child (widget_class, BallastSourcePane, code_view);
  gtk_widget_class_bind_template_child (widget_class, BallastSourcePane, message);
  gtk_widget_class_bind_template_child (widget_class, BallastSourcePane, spinner);
  ballast_bind_offered_menus (widget_class, "source_menu", NULL);
  gtk_widget_class_bind_template_callback (widget_class, explain_title);
  gtk_widget_class_bind_template_callback (widget_class, show_earlier_lines);
  gtk_widget_class_bind_template_callback (widget_class, show_later_lines);
}

static void
ballast_source_pane_init (BallastSourcePane *self)
{
  static const GActionEntry entries[] = {
    { "source-place", NULL, "s", "'callee'", change_place },
    { "find-in-source", find_in_source },
    { "locate-source", locate },
    { "edit-source", edit },
    { "copy-source-path", copy_path },
  };

  gtk_widget_init_template (GTK_WIDGET (self));
  ballast_find_bar_set_view (self->find_bar, self->code_view);
  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries), self);
  show_message (self, "", "");
}

void
ballast_source_pane_set_state (BallastSourcePane *self, BallastTrialState *state)
{
  g_return_if_fail (self->state == NULL);

  self->state = g_object_ref (state);
  g_signal_connect_swapped (state, "sources-changed", G_CALLBACK (load_anew), self);
  g_signal_connect_swapped (state, "selection-changed", G_CALLBACK (selection_changed), self);
  g_signal_connect_swapped (state, "figures-changed", G_CALLBACK (update), self);
  g_signal_connect_swapped (state, "trial-changed", G_CALLBACK (update), self);
  selection_changed (self);
}

void
ballast_source_pane_add_actions (BallastSourcePane *self, GActionMap *actions)
{
  g_auto (GStrv) names = g_action_group_list_actions (G_ACTION_GROUP (self->actions));

  for (guint i = 0; names[i] != NULL; i++)
    g_action_map_add_action (actions, g_action_map_lookup_action (G_ACTION_MAP (self->actions), names[i]));
}

gboolean
ballast_source_pane_has_found_source (BallastSourcePane *self)
{
  return self->has_found_source;
}
