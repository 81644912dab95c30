#include "app/ballast-overview-figures.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/ballast-list-rows.h"
#include "app/ballast-style.h"

enum
{
  /* Wrapped text asks for this many characters, and takes whatever room there is. */
  WRAP_CHARACTERS = 20,
  SHARE_BAR_WIDTH = 48,
};

enum
{
  COLUMN_MEAN,
  COLUMN_MAX,
  COLUMN_SHARE,
  N_COLUMNS,
};

static GtkWidget *
add_label (GtkWidget *box, const char *text, const char *styles)
{
  g_auto (GStrv) classes = g_strsplit (styles, " ", -1);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "css-classes", classes, NULL);

  ballast_label_show_text (GTK_LABEL (label), text);
  gtk_box_append (GTK_BOX (box), label);
  return label;
}

static GtkWidget *
add_sentence (GtkWidget *box, const char *text, const char *styles)
{
  GtkWidget *label = add_label (box, text, styles);

  g_object_set (label, "yalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars",
                WRAP_CHARACTERS, NULL);
  return label;
}

/* It repeats the figure beside it, so screen readers pass it over. */
static GtkWidget *
add_bar (GtkWidget *box, double fraction)
{
  GtkWidget *bar = g_object_new (GTK_TYPE_PROGRESS_BAR, "fraction", fraction > 0 ? MIN (fraction, 1) : 0.0, "valign",
                                 GTK_ALIGN_CENTER, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gtk_widget_set_opacity (bar, isnan (fraction) ? 0 : 1);
  gtk_box_append (GTK_BOX (box), bar);
  return bar;
}

static void
add_tile (GtkBox *box, const BallastHeadline *headline)
{
  GtkWidget *tile = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 3, "vexpand", FALSE,
                                  "css-classes", (const char *[]){ "card", "headline", NULL }, "tooltip-text",
                                  headline->explanation, "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP, NULL);
  GtkWidget *figure = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);

  gtk_accessible_update_property (GTK_ACCESSIBLE (tile), GTK_ACCESSIBLE_PROPERTY_LABEL, headline->title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, headline->explanation, -1);
  add_label (tile, headline->title, "heading");
  gtk_box_append (GTK_BOX (tile), figure);
  add_label (figure, headline->value, "title-1 numeric");
  gtk_widget_set_hexpand (add_bar (figure, headline->fraction), TRUE);
  gtk_widget_set_vexpand (add_sentence (tile, headline->meaning, "caption meaning"), TRUE);
  add_sentence (tile, headline->steady, "caption-heading");
  gtk_box_append (box, tile);
}

void
ballast_show_headlines (GtkBox *box, BallastOverview *overview)
{
  const char *gap = ballast_overview_get_efficiency_gap (overview);

  ballast_empty_box (box);
  for (guint i = 0; i < ballast_overview_get_n_headlines (overview); i++)
    add_tile (box, ballast_overview_get_headline (overview, i));
  if (gap != NULL)
    add_tile (box, &(BallastHeadline){ _ ("Efficiencies"), "—", NAN, gap, NULL, gap });
}

/* The figures of a column share a size group, which lives as long as they do. */
static void
add_figures (GtkWidget *box, GtkSizeGroup **columns, const char *const *texts, const char *styles)
{
  for (guint column = 0; column < N_COLUMNS; column++)
    {
      GtkWidget *label = add_label (box, texts[column], styles);

      gtk_label_set_xalign (GTK_LABEL (label), 1);
      gtk_size_group_add_widget (columns[column], label);
    }
}

static void
add_titles (GtkListBox *list, GtkSizeGroup **columns, const BallastCostLine *titles)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10);

  gtk_widget_set_hexpand (add_label (box, titles->name, "caption dim-label"), TRUE);
  add_figures (box, columns, (const char *[]){ titles->mean, titles->max, titles->share }, "caption dim-label");
  gtk_widget_set_size_request (add_bar (box, NAN), SHARE_BAR_WIDTH, -1);
  gtk_list_box_append (list, g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable", FALSE, "tooltip-text",
                                           titles->explanation, NULL));
}

static gboolean
explain_row (GtkWidget *row, int x, int y, gboolean keyboard, GtkTooltip *tooltip, const char *explanation)
{
  return ballast_set_tooltip (tooltip, explanation);
}

static void
free_text (gpointer text, GClosure *closure)
{
  g_free (text);
}

static void
add_cost (GtkListBox *list, GtkSizeGroup **columns, const BallastCostLine *line)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10);
  GtkWidget *names = g_object_new (GTK_TYPE_BOX, "spacing", 6, "hexpand", TRUE, NULL);
  GtkWidget *name = add_label (names, line->name, "body");
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "has-tooltip", TRUE, "action-target",
                                 g_variant_new_int32 ((int) line->symbol), "action-name", "tab.show-row", NULL);

  ballast_label_set_name (GTK_LABEL (name), line->name);
  gtk_widget_set_valign (add_label (names, line->mark, "mark"), GTK_ALIGN_CENTER);
  add_label (names, line->threads, "caption dim-label");
  gtk_box_append (GTK_BOX (box), names);
  add_figures (box, columns, (const char *[]){ line->mean, line->max, line->share }, "numeric");
  gtk_widget_set_size_request (add_bar (box, line->fraction), SHARE_BAR_WIDTH, -1);
  if (line->mark != NULL)
    gtk_widget_add_css_class (row, "waits");

  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, line->name,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, line->explanation, -1);
  g_signal_connect_data (row, "query-tooltip", G_CALLBACK (explain_row), g_strdup (line->explanation), free_text, 0);
  gtk_list_box_append (list, row);
}

void
ballast_show_costs (GtkListBox *list, BallastOverview *overview)
{
  GtkSizeGroup *columns[N_COLUMNS];

  for (guint column = 0; column < N_COLUMNS; column++)
    columns[column] = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  ballast_remove_list_rows (list, 0);
  add_titles (list, columns, ballast_overview_get_cost_titles (overview));
  for (guint i = 0; i < ballast_overview_get_n_costs (overview); i++)
    add_cost (list, columns, ballast_overview_get_cost (overview, i));
  for (guint column = 0; column < N_COLUMNS; column++)
    g_object_unref (columns[column]);
}
