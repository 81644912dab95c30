#include "app/ballast-filter-dialog.h"

#include <glib/gi18n.h>

#include "app/ballast-confirm.h"
#include "app/ballast-hit-count.h"
#include "app/ballast-list-rows.h"
#include "app/ballast-rule-row.h"

struct _BallastFilterDialog
{
  AdwWindow parent_instance;

  GtkCheckButton *runtimes;
  BallastHitCount *runtimes_count;
  GtkListBox *rules;
  GtkWidget *add_button;
  GtkEditable *name;
  GtkListBox *saved;
  GtkLabel *problem;

  BallastTrialLens *lens;
};

G_DEFINE_FINAL_TYPE (BallastFilterDialog, ballast_filter_dialog, ADW_TYPE_WINDOW)

enum
{
  /* The row for the runtimes stands before it. */
  FIRST_RULE_ROW = 1,
};

static BallastTrial *
get_trial (BallastFilterDialog *self)
{
  return ballast_trial_state_get_base_trial (ballast_trial_lens_get_state (self->lens));
}

static void
remove_row (BallastFilterDialog *self, GtkWidget *row)
{
  gtk_widget_grab_focus (self->add_button);
  gtk_list_box_remove (self->rules, row);
}

static BallastRuleRow *
append_row (BallastFilterDialog *self, const BallastFilterRule *rule)
{
  GtkWidget *row = ballast_rule_row_new (get_trial (self), rule);

  g_signal_connect_swapped (row, "remove", G_CALLBACK (remove_row), self);
  gtk_list_box_append (self->rules, row);
  return BALLAST_RULE_ROW (row);
}

static void
add_rule (GtkWidget *widget, const char *action, GVariant *parameter)
{
  BallastFilterRule rule = { BALLAST_FILTER_HIDE, BALLAST_FILTER_NAME, (char *) "", TRUE };

  ballast_rule_row_focus_pattern (append_row (BALLAST_FILTER_DIALOG (widget), &rule));
}

static void
show_rules (BallastFilterDialog *self, const BallastFilterRules *rules)
{
  ballast_remove_list_rows (self->rules, FIRST_RULE_ROW);
  gtk_check_button_set_active (self->runtimes, rules->hides_runtimes);
  for (guint i = 0; i < rules->list->len; i++)
    append_row (self, &g_array_index (rules->list, BallastFilterRule, i));
}

static BallastFilterRules *
read_rules (BallastFilterDialog *self)
{
  BallastFilterRules *rules = ballast_filter_rules_new ();
  GtkListBoxRow *row = NULL;

  rules->hides_runtimes = gtk_check_button_get_active (self->runtimes);
  for (int i = FIRST_RULE_ROW; (row = gtk_list_box_get_row_at_index (self->rules, i)) != NULL; i++)
    ballast_rule_row_add_to (BALLAST_RULE_ROW (row), rules);
  return rules;
}

static void
apply (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (BallastFilterRules) rules = read_rules (BALLAST_FILTER_DIALOG (widget));

  ballast_trial_lens_set_rules (BALLAST_FILTER_DIALOG (widget)->lens, rules);
  gtk_window_close (GTK_WINDOW (widget));
}

/* With %NULL, takes the last one away. */
static void
show_problem (BallastFilterDialog *self, const char *problem)
{
  gtk_label_set_text (self->problem, problem != NULL ? problem : "");
  gtk_widget_set_visible (GTK_WIDGET (self->problem), problem != NULL);
}

static void
append_saved_row (BallastFilterDialog *self, const char *name)
{
  g_autoptr (BallastFilter) filter = ballast_saved_load_filter (ballast_trial_lens_get_saved (self->lens), name, NULL);
  g_autoptr (BallastFilterRules) rules =
      filter != NULL ? ballast_filter_rules_new_from_filter (filter) : ballast_filter_rules_new ();
  g_autofree char *description = ballast_filter_rules_describe (rules);
  g_autofree char *title = g_utf8_make_valid (name, -1);
  g_autofree char *load = g_strdup_printf (_ ("Load “%s”"), title);
  g_autofree char *delete = g_strdup_printf (_ ("Delete “%s”"), title);
  AdwActionRow *row = ballast_append_list_row (self->saved, title, description);

  ballast_set_row_action (row, "filter.load", g_variant_new_bytestring (name));
  ballast_add_row_button (row, "document-open-symbolic", load, "filter.load", g_variant_new_bytestring (name));
  ballast_add_row_button (row, "user-trash-symbolic", delete, "filter.delete", g_variant_new_bytestring (name));
}

/* @failure, which may be %NULL, is that of the change that came before. */
static void
list_saved (BallastFilterDialog *self, const GError *failure)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) names = ballast_saved_list_filters (ballast_trial_lens_get_saved (self->lens), &error);

  ballast_remove_list_rows (self->saved, 0);
  for (guint i = 0; names != NULL && names[i] != NULL; i++)
    append_saved_row (self, names[i]);
  gtk_widget_set_visible (GTK_WIDGET (self->saved), names != NULL && names[0] != NULL);
  show_problem (self, failure != NULL ? failure->message : error != NULL ? error->message : NULL);
}

static void
load (GtkWidget *widget, const char *action, GVariant *parameter)
{
  BallastFilterDialog *self = BALLAST_FILTER_DIALOG (widget);
  g_autofree char *name = g_utf8_make_valid (g_variant_get_bytestring (parameter), -1);
  g_autoptr (GError) error = NULL;
  g_autoptr (BallastFilter) filter = ballast_saved_load_filter (ballast_trial_lens_get_saved (self->lens),
                                                                g_variant_get_bytestring (parameter), &error);

  show_problem (self, error != NULL ? error->message : NULL);
  if (filter == NULL)
    return;

  g_autoptr (BallastFilterRules) rules = ballast_filter_rules_new_from_filter (filter);

  show_rules (self, rules);
  gtk_editable_set_text (self->name, name);
  gtk_widget_grab_focus (gtk_window_get_default_widget (GTK_WINDOW (self)));
}

static void
save_as (GtkWidget *widget, const char *name)
{
  BallastFilterDialog *self = BALLAST_FILTER_DIALOG (widget);
  g_autoptr (BallastFilterRules) rules = read_rules (self);
  g_autoptr (BallastFilter) filter = ballast_filter_rules_dup_filter (rules);
  g_autoptr (GError) error = NULL;

  ballast_saved_save_filter (ballast_trial_lens_get_saved (self->lens), name, filter, &error);
  list_saved (self, error);
}

static void
save (BallastFilterDialog *self)
{
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (self->name)));
  g_autofree char *question = g_strdup_printf (_ ("Replace “%s”?"), name);
  g_autoptr (BallastFilter) known = ballast_saved_load_filter (ballast_trial_lens_get_saved (self->lens), name, NULL);
  g_autoptr (BallastFilterRules) rules = read_rules (self);

  if (!ballast_filter_rules_are_on (rules))
    show_problem (self, _ ("There is nothing to save, as no rule is switched on."));
  else if (*name == '\0')
    {
      show_problem (self, _ ("Give the filter a name to save it by."));
      gtk_widget_grab_focus (GTK_WIDGET (self->name));
    }
  else if (known != NULL)
    ballast_confirm (GTK_WIDGET (self), question, _ ("A filter is already saved by that name."), _ ("_Replace"),
                     save_as, name);
  else
    save_as (GTK_WIDGET (self), name);
}

static void
delete_saved (GtkWidget *widget, const char *name)
{
  BallastFilterDialog *self = BALLAST_FILTER_DIALOG (widget);
  g_autoptr (GError) error = NULL;

  ballast_saved_remove_filter (ballast_trial_lens_get_saved (self->lens), name, &error);
  gtk_widget_grab_focus (GTK_WIDGET (self->name));
  list_saved (self, error);
}

static void
ask_to_delete (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autofree char *name = g_utf8_make_valid (g_variant_get_bytestring (parameter), -1);
  g_autofree char *question = g_strdup_printf (_ ("Delete “%s”?"), name);

  ballast_confirm (widget, question, _ ("The saved filter will be gone for all profiles."), _ ("_Delete"), delete_saved,
                   g_variant_get_bytestring (parameter));
}

static void
ballast_filter_dialog_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), BALLAST_TYPE_FILTER_DIALOG);

  G_OBJECT_CLASS (ballast_filter_dialog_parent_class)->dispose (object);
  g_clear_object (&BALLAST_FILTER_DIALOG (object)->lens);
}

static void
ballast_filter_dialog_class_init (BallastFilterDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_filter_dialog_dispose;

  gtk_widget_class_install_action (widget_class, "filter.add-rule", NULL, add_rule);
  gtk_widget_class_install_action (widget_class, "filter.apply", NULL, apply);
  gtk_widget_class_install_action (widget_class, "filter.load", "ay", load);
  gtk_widget_class_install_action (widget_class, "filter.delete", "ay", ask_to_delete);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

  g_type_ensure (BALLAST_TYPE_HIT_COUNT);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/filter-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastFilterDialog, runtimes);
  gtk_widget_class_bind_template_child (widget_class, BallastFilterDialog, runtimes_count);
  gtk_widget_class_bind_template_child (widget_class, BallastFilterDialog, rules);
  gtk_widget_class_bind_template_child (widget_class, BallastFilterDialog, add_button);
  gtk_widget_class_bind_template_child (widget_class, BallastFilterDialog, name);
  gtk_widget_class_bind_template_child (widget_class, BallastFilterDialog, saved);
  gtk_widget_class_bind_template_child (widget_class, BallastFilterDialog, problem);
  gtk_widget_class_bind_template_callback (widget_class, save);
}

static void
ballast_filter_dialog_init (BallastFilterDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
ballast_show_filter_dialog (GtkWidget *parent, BallastTrialLens *lens)
{
  BallastFilterDialog *self =
      g_object_new (BALLAST_TYPE_FILTER_DIALOG, "transient-for", gtk_widget_get_root (parent), NULL);
  g_autoptr (BallastFilter) runtimes = ballast_filter_new_for_runtimes ();

  self->lens = g_object_ref (lens);
  ballast_hit_count_start (self->runtimes_count, runtimes, get_trial (self));
  show_rules (self, ballast_trial_lens_get_rules (lens));
  list_saved (self, NULL);
  /* An empty rule stands ready, and is dropped if it stays empty. */
  gtk_widget_activate_action (GTK_WIDGET (self), "filter.add-rule", NULL);
  gtk_window_present (GTK_WINDOW (self));
}
