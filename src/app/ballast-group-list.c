#include "app/ballast-group-list.h"

#include <glib/gi18n.h>

#include "app/ballast-list-rows.h"
#include "app/ballast-style.h"

enum
{
  SWATCH_SIZE = 12,
  SPACING = 6,
  /* C++ names can make a sentence of any length. */
  MAX_LINES = 14,
  MAX_CHARACTERS = 24,
};

struct _BallastGroupList
{
  GtkBox parent_instance;

  BallastThreadGroups *groups;
};

G_DEFINE_FINAL_TYPE (BallastGroupList, ballast_group_list, GTK_TYPE_BOX)

static void
draw_swatch (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer group)
{
  guint32 rgba = GUINT32_TO_BE (ballast_palette_get_group_rgba (ballast_get_palette (), GPOINTER_TO_UINT (group)));
  const guint8 *parts = (const guint8 *) &rgba;
  const double full = G_MAXUINT8;

  cairo_set_source_rgb (cr, parts[0] / full, parts[1] / full, parts[2] / full);
  cairo_paint (cr);
}

static GtkWidget *
create_heading (guint group)
{
  g_autofree char *title = g_strdup_printf (_ ("Group %u"), group + 1);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, SPACING);
  GtkWidget *swatch =
      g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", SWATCH_SIZE, "content-height", SWATCH_SIZE, "valign",
                    GTK_ALIGN_CENTER, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", title, "ellipsize", PANGO_ELLIPSIZE_END, "xalign", 0.0,
                                   "hexpand", TRUE, "max-width-chars", MAX_CHARACTERS, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (swatch), draw_swatch, GUINT_TO_POINTER (group), NULL);
  ballast_follow_palette (swatch);
  gtk_widget_add_css_class (label, "heading");
  gtk_box_append (GTK_BOX (box), swatch);
  gtk_box_append (GTK_BOX (box), label);
  return box;
}

static GtkWidget *
create_button (BallastThreadGroups *groups, guint group)
{
  g_autofree char *title = ballast_thread_groups_dup_title (groups, group);
  g_autofree char *sentence = ballast_thread_groups_dup_sentence (groups, group);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, SPACING / 2);
  GtkWidget *button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", box, "has-frame", FALSE, NULL);

  gtk_box_append (GTK_BOX (box), create_heading (group));
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", sentence, "wrap", TRUE, "wrap-mode",
                                               PANGO_WRAP_WORD_CHAR, "xalign", 0.0, "max-width-chars", MAX_CHARACTERS,
                                               "lines", MAX_LINES, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", group);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "tab.thread-group");
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, sentence, -1);
  return button;
}

void
ballast_group_list_show (BallastGroupList *self, BallastThreadGroups *groups)
{
  if (!g_set_object (&self->groups, groups))
    return;

  ballast_empty_box (GTK_BOX (self));
  for (guint group = 0; groups != NULL && group < ballast_thread_groups_get_n_groups (groups); group++)
    gtk_box_append (GTK_BOX (self), create_button (groups, group));
}

static void
ballast_group_list_finalize (GObject *object)
{
  g_clear_object (&BALLAST_GROUP_LIST (object)->groups);

  G_OBJECT_CLASS (ballast_group_list_parent_class)->finalize (object);
}

static void
ballast_group_list_class_init (BallastGroupListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_group_list_finalize;
}

static void
ballast_group_list_init (BallastGroupList *self)
{
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_box_set_spacing (GTK_BOX (self), SPACING);
  gtk_widget_add_css_class (GTK_WIDGET (self), "groups");
}
