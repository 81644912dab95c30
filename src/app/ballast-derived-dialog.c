#include "app/ballast-derived-dialog.h"

#include <glib/gi18n.h>

#include "app/ballast-confirm.h"
#include "app/ballast-formula-dialog.h"
#include "app/ballast-list-rows.h"

struct _BallastDerivedDialog
{
  AdwWindow parent_instance;

  GtkListBox *list;
  GtkWidget *new_button;

  BallastTrialLens *lens;
};

G_DEFINE_FINAL_TYPE (BallastDerivedDialog, ballast_derived_dialog, ADW_TYPE_WINDOW)

static BallastDerivedMetrics *
get_metrics (gpointer self)
{
  return ballast_trial_lens_get_metrics (BALLAST_DERIVED_DIALOG (self)->lens);
}

static void
append_row (BallastDerivedDialog *self, const BallastDefinition *definition, guint position)
{
  g_autofree char *subtitle = g_strjoin ("\n", definition->formula, definition->problem, NULL);
  g_autofree char *edit = g_strdup_printf (_ ("Edit “%s”"), definition->name);
  g_autofree char *remove = g_strdup_printf (_ ("Remove “%s”"), definition->name);
  AdwActionRow *row = ballast_append_list_row (self->list, definition->name, subtitle);

  ballast_set_row_action (row, "derived.edit", g_variant_new_uint32 (position));
  ballast_add_row_button (row, "document-edit-symbolic", edit, "derived.edit", g_variant_new_uint32 (position));
  ballast_add_row_button (row, "user-trash-symbolic", remove, "derived.remove", g_variant_new_uint32 (position));
  if (definition->problem != NULL)
    adw_action_row_add_prefix (row, g_object_new (GTK_TYPE_IMAGE, "icon-name", "dialog-warning-symbolic", "css-classes",
                                                  (const char *[]){ "warning", NULL }, NULL));
}

static void
list_metrics (BallastDerivedDialog *self)
{
  gtk_widget_grab_focus (self->new_button);
  ballast_remove_list_rows (self->list, 0);
  for (guint i = 0; i < ballast_derived_metrics_get_length (get_metrics (self)); i++)
    append_row (self, ballast_derived_metrics_get (get_metrics (self), i), i);
}

static void
edit (GtkWidget *self, const char *action, GVariant *position)
{
  ballast_show_formula_dialog (self, BALLAST_DERIVED_DIALOG (self)->lens,
                               position != NULL ? g_variant_get_uint32 (position) : BALLAST_NONE);
}

static void
remove_metric (GtkWidget *self, const char *name)
{
  ballast_derived_metrics_remove (get_metrics (self), ballast_derived_metrics_find (get_metrics (self), name));
}

static void
ask_to_remove (GtkWidget *self, const char *action, GVariant *position)
{
  const char *name = ballast_derived_metrics_get (get_metrics (self), g_variant_get_uint32 (position))->name;
  g_auto (GStrv) dependents =
      ballast_derived_metrics_list_dependents (get_metrics (self), g_variant_get_uint32 (position));
  guint n_dependents = g_strv_length (dependents);
  g_autofree char *names = g_strjoinv (", ", dependents);
  g_autofree char *question = g_strdup_printf (_ ("Remove “%s”?"), name);
  g_autofree char *consequence =
      g_strdup_printf (ngettext ("This metric is computed from it, and will be removed too: %s",
                                 "These metrics are computed from it, and will be removed too: %s", n_dependents),
                       names);

  ballast_confirm (self, question, n_dependents > 0 ? consequence : _ ("Its formula will be forgotten."),
                   n_dependents > 0 ? _ ("_Remove All") : _ ("_Remove"), remove_metric, name);
}

static void
ballast_derived_dialog_dispose (GObject *object)
{
  if (BALLAST_DERIVED_DIALOG (object)->lens != NULL)
    g_signal_handlers_disconnect_by_data (get_metrics (object), object);
  g_clear_object (&BALLAST_DERIVED_DIALOG (object)->lens);
  gtk_widget_dispose_template (GTK_WIDGET (object), BALLAST_TYPE_DERIVED_DIALOG);

  G_OBJECT_CLASS (ballast_derived_dialog_parent_class)->dispose (object);
}

static void
ballast_derived_dialog_class_init (BallastDerivedDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_derived_dialog_dispose;

  gtk_widget_class_install_action (widget_class, "derived.new", NULL, edit);
  gtk_widget_class_install_action (widget_class, "derived.edit", "u", edit);
  gtk_widget_class_install_action (widget_class, "derived.remove", "u", ask_to_remove);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/derived-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastDerivedDialog, list);
  gtk_widget_class_bind_template_child (widget_class, BallastDerivedDialog, new_button);
}

static void
ballast_derived_dialog_init (BallastDerivedDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
ballast_show_derived_dialog (GtkWidget *parent, BallastTrialLens *lens)
{
  BallastDerivedDialog *self =
      g_object_new (BALLAST_TYPE_DERIVED_DIALOG, "transient-for", gtk_widget_get_root (parent), NULL);

  self->lens = g_object_ref (lens);
  g_signal_connect_swapped (get_metrics (self), "changed", G_CALLBACK (list_metrics), self);
  list_metrics (self);
  gtk_window_present (GTK_WINDOW (self));
}
