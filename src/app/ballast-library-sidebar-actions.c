#include "app/ballast-library-sidebar-private.h"

#include <glib/gi18n.h>

#include "app/ballast-confirm.h"
#include "app/ballast-file-dialog.h"
#include "app/ballast-import-dialog.h"
#include "app/ballast-library-edit-dialog.h"
#include "app/ballast-menus.h"
#include "app/ballast-pack-dialog.h"
#include "app/ballast-window.h"

enum
{
  MAX_OPENED_AT_ONCE = 20,
  MAX_COMPARED = 200,
  UNDO_SECONDS = 10,
};

static BallastWindow *
get_window (BallastLibrarySidebar *self)
{
  return BALLAST_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)));
}

static GStrv
dup_selected_paths (BallastLibrarySidebar *self)
{
  g_autoptr (GPtrArray) entries = ballast_library_sidebar_dup_entries (self);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (guint i = 0; i < entries->len; i++)
    g_strv_builder_add (paths, ballast_library_entry_get_path (entries->pdata[i]));
  return g_strv_builder_end (paths);
}

static GArray *
dup_selected_ids (BallastLibrarySidebar *self)
{
  g_autoptr (GPtrArray) entries = ballast_library_sidebar_dup_entries (self);
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (gint64));

  for (guint i = 0; i < entries->len; i++)
    g_array_append_vals (ids, &(gint64){ ballast_library_entry_get_id (entries->pdata[i]) }, 1);
  return ids;
}

static void
open_selected (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_auto (GStrv) paths = dup_selected_paths (self);

  ballast_window_open_paths (get_window (self), (const char *const *) paths);
}

static void
compare (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_auto (GStrv) paths = dup_selected_paths (self);

  ballast_window_compare_paths (get_window (self), (const char *const *) paths);
}

static void
pack (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_auto (GStrv) paths = dup_selected_paths (self);

  ballast_show_pack_dialog_for_path (self, paths[0]);
}

static void
copy_name (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_auto (GStrv) paths = dup_selected_paths (self);
  g_autofree char *text = g_strjoinv ("\n", paths);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (self), text);
}

static void
edit (BallastLibrarySidebar *self, BallastEdit kind)
{
  g_autoptr (GPtrArray) nodes = ballast_library_sidebar_dup_nodes (self);
  g_autoptr (GPtrArray) entries = ballast_library_sidebar_dup_entries (self);
  /* During a search, a row stands only for the trials that were found. */
  gboolean is_whole = nodes->len == 1 && *gtk_editable_get_text (GTK_EDITABLE (self->search)) == '\0';

  ballast_show_library_edit_dialog (
      GTK_WIDGET (self), self->librarian, kind,
      is_whole || kind == BALLAST_EDIT_NAME ? BALLAST_LIBRARY_NODE (nodes->pdata[0])->level : BALLAST_LEVEL_TRIAL,
      entries);
}

static void
rename_selected (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  edit (self, BALLAST_EDIT_NAME);
}

static void
move (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  edit (self, BALLAST_EDIT_PLACE);
}

static void
tag (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  edit (self, BALLAST_EDIT_TAGS);
}

static void
note (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  edit (self, BALLAST_EDIT_NOTE);
}

static gboolean
run_removal (BallastLibrary *library, gpointer data, GError **error)
{
  GArray *ids = data;

  return ballast_library_remove (library, (const gint64 *) ids->data, ids->len, error);
}

static gboolean
run_restoring (BallastLibrary *library, gpointer data, GError **error)
{
  GArray *ids = data;

  return ballast_library_restore (library, (const gint64 *) ids->data, ids->len, error);
}

static gboolean
run_purge (BallastLibrary *library, gpointer data, GError **error)
{
  return ballast_library_purge (library, error);
}

static void
report_failure (gpointer self, gpointer data, const GError *error)
{
  if (error != NULL)
    ballast_tell (self, _ ("The Library Was Not Changed"), error->message);
}

static void
dismiss_undo (BallastLibrarySidebar *self)
{
  if (self->removal_toast != NULL)
    adw_toast_dismiss (self->removal_toast);
  g_clear_weak_pointer (&self->removal_toast);
}

static void
toast_dismissed (BallastLibrarySidebar *self, AdwToast *toast)
{
  if (self->removal_toast == toast)
    g_clear_weak_pointer (&self->removal_toast);
}

static void
finish_removal (gpointer owner, gpointer data, const GError *error)
{
  BallastLibrarySidebar *self = owner;
  GArray *ids = data;

  report_failure (self, data, error);
  if (error != NULL)
    return;

  g_autofree char *text = g_strdup_printf (ngettext ("%'u trial removed", "%'u trials removed", ids->len), ids->len);
  AdwToast *toast = g_object_new (ADW_TYPE_TOAST, "title", text, "button-label", _ ("_Undo"), "action-name",
                                  "library.undo", "timeout", UNDO_SECONDS, "priority", ADW_TOAST_PRIORITY_HIGH, NULL);

  dismiss_undo (self);
  g_ptr_array_add (self->removals, g_array_ref (ids));
  ballast_library_sidebar_update_actions (self);
  g_set_weak_pointer (&self->removal_toast, toast);
  g_signal_connect_object (toast, "dismissed", G_CALLBACK (toast_dismissed), self, G_CONNECT_SWAPPED);
  ballast_show_toast (GTK_WIDGET (self), toast);
}

static const BallastChangeKind removal = { run_removal, finish_removal, (GDestroyNotify) g_array_unref };
static const BallastChangeKind restoring = { run_restoring, report_failure, (GDestroyNotify) g_array_unref };
static const BallastChangeKind purging = { run_purge, report_failure, g_free };

static void
remove_selected (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  BallastLibrarySidebar *self = data;

  ballast_librarian_change (self->librarian, &removal, self, dup_selected_ids (self));
  gtk_selection_model_unselect_all (self->selection);
}

static void
undo (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  BallastLibrarySidebar *self = data;

  ballast_librarian_change (self->librarian, &restoring, self,
                            g_ptr_array_steal_index (self->removals, self->removals->len - 1));
  dismiss_undo (self);
  ballast_library_sidebar_update_actions (self);
}

/* Ids mean something else in another library, and nothing once their trials are back or gone. */
static void
forget_removals (BallastLibrarySidebar *self)
{
  dismiss_undo (self);
  g_ptr_array_set_size (self->removals, 0);
  ballast_library_sidebar_update_actions (self);
}

static void
restore (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  BallastLibrarySidebar *self = data;

  ballast_librarian_change (self->librarian, &restoring, self, dup_selected_ids (self));
  forget_removals (self);
}

static void
purge_confirmed (GtkWidget *widget, const char *subject)
{
  BallastLibrarySidebar *self = BALLAST_LIBRARY_SIDEBAR (widget);

  ballast_librarian_change (self->librarian, &purging, self, NULL);
  forget_removals (self);
}

static void
purge (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_confirm (self, _ ("Delete All Removed Trials?"),
                   _ ("They cannot be restored afterwards. The files that they were imported from are not touched."),
                   _ ("_Delete"), purge_confirmed, "");
}

static void
show_removed (GSimpleAction *action, GVariant *state, gpointer self)
{
  ballast_library_sidebar_list_removed (self, g_variant_get_boolean (state));
}

static void
search (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  BallastLibrarySidebar *self = data;

  if (self->lists_removed || !gtk_widget_get_visible (data))
    ballast_library_sidebar_reveal (self, NULL, FALSE);
  gtk_widget_grab_focus (self->search);
}

static BallastImportDialog *
show_import_dialog (BallastLibrarySidebar *self)
{
  BallastImportDialog *dialog =
      ballast_import_dialog_new (GTK_WIDGET (self), ballast_librarian_get_library (self->librarian));

  g_signal_connect_object (dialog, "imported", G_CALLBACK (ballast_library_sidebar_reveal), self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
  return dialog;
}

static void
import (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  show_import_dialog (self);
}

static void
import_path (GSimpleAction *action, GVariant *path, gpointer self)
{
  ballast_import_dialog_add_paths (show_import_dialog (self),
                                   (const char *[]){ g_variant_get_bytestring (path), NULL });
}

void
ballast_library_sidebar_import_files (GtkWidget *self, const char *const *paths)
{
  ballast_import_dialog_add_paths (show_import_dialog (BALLAST_LIBRARY_SIDEBAR (self)), paths);
}

void
ballast_library_sidebar_add_trial (BallastLibrarySidebar *self, BallastTrial *trial)
{
  ballast_import_dialog_add_trial (show_import_dialog (self), trial);
}

static void
use_library (BallastLibrarySidebar *self, const char *path)
{
  forget_removals (self);
  ballast_librarian_choose (self->librarian, path);
  ballast_library_sidebar_reveal (self, NULL, FALSE);
}

static void
library_chosen (GtkWidget *self, const char *const *paths)
{
  use_library (BALLAST_LIBRARY_SIDEBAR (self), paths[0]);
}

static void
choose (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_choose_files (self, GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Open Another Library"), NULL, library_chosen);
}

static void
start_new (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_choose_files (self, GTK_FILE_CHOOSER_ACTION_SAVE, _ ("New Library"), "trials.db", library_chosen);
}

static void
use_default (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  use_library (self, NULL);
}

static void
update_main_button (BallastLibrarySidebar *self, guint n_entries)
{
  g_autofree char *label =
      n_entries > 1 ? g_strdup_printf (ngettext ("Compare %'u Trial", "Compare %'u Trials", n_entries), n_entries)
                    : g_strdup (_ ("Open Trial"));
  const char *action = n_entries > 1 ? "library.compare" : "library.open";

  gtk_button_set_label (self->main_button, self->lists_removed ? _ ("Restore") : label);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->main_button), self->lists_removed ? "library.restore" : action);
}

void
ballast_library_sidebar_update_actions (BallastLibrarySidebar *self)
{
  g_autoptr (GPtrArray) nodes = ballast_library_sidebar_dup_nodes (self);
  g_autoptr (GPtrArray) entries = ballast_library_sidebar_dup_entries (self);
  GPtrArray *listed = ballast_librarian_get_entries (self->librarian);
  guint n_selected = gtk_widget_get_mapped (GTK_WIDGET (self)) ? entries->len : 0;
  guint n_stored = self->lists_removed ? 0 : n_selected;
  const struct
  {
    const char *name;
    gboolean is_enabled;
  } actions[] = {
    { "open", n_stored > 0 && n_stored <= MAX_OPENED_AT_ONCE },
    { "compare", n_stored > 1 && n_stored <= MAX_COMPARED },
    { "pack", n_stored == 1 },
    { "copy-name", n_stored > 0 },
    { "rename", n_stored > 0 && nodes->len == 1 },
    { "move", n_stored > 0 },
    { "tag", n_stored > 0 },
    { "note", n_stored == 1 },
    { "remove", n_stored > 0 },
    { "undo", self->removals->len > 0 },
    { "restore", self->lists_removed && n_selected > 0 },
    { "purge", self->lists_removed && listed != NULL && listed->len > 0 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    ballast_enable_action (self->actions, actions[i].name, actions[i].is_enabled);
  update_main_button (self, entries->len);
}

void
ballast_library_sidebar_add_actions (BallastLibrarySidebar *self)
{
  static const GActionEntry entries[] = {
    { "open", open_selected },
    { "compare", compare },
    { "pack", pack },
    { "copy-name", copy_name },
    { "rename", rename_selected },
    { "move", move },
    { "tag", tag },
    { "note", note },
    { "remove", remove_selected },
    { "undo", undo },
    { "restore", restore },
    { "purge", purge },
    { "show-removed", NULL, NULL, "false", show_removed },
    { "search", search },
    { "import", import },
    { "import-path", import_path, "ay" },
    { "choose", choose },
    { "new", start_new },
    { "use-default", use_default },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries), self);
}
