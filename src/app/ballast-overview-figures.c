#include "app/ballast-overview-figures.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/ballast-labels.h"
#include "app/ballast-list-rows.h"
#include "app/ballast-style.h"

enum
{
  SHARE_BAR_WIDTH = 48,
  LABEL_CHARACTERS = 14,
  MAX_LOSSES = 40,
  /* What a name may take from the findings beside it. */
  NAME_CHARACTERS = 34,
};

enum
{
  COLUMN_MEAN,
  COLUMN_MAX,
  COLUMN_SHARE,
  N_COLUMNS,
};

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

static GtkWidget *
add_tile (GtkBox *box, const BallastHeadline *headline)
{
  GtkWidget *tile = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 3, "vexpand", FALSE,
                                  "css-classes", (const char *[]){ "card", "headline", NULL }, "tooltip-text",
                                  headline->explanation, "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP, NULL);
  GtkWidget *figure = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);

  gtk_accessible_update_property (GTK_ACCESSIBLE (tile), GTK_ACCESSIBLE_PROPERTY_LABEL, headline->title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, headline->explanation, -1);
  ballast_add_label (tile, headline->title, "heading");
  gtk_box_append (GTK_BOX (tile), figure);
  ballast_add_label (figure, headline->value, "title-1 numeric");
  if (!isnan (headline->fraction))
    gtk_widget_set_hexpand (add_bar (figure, headline->fraction), TRUE);
  gtk_widget_set_vexpand (ballast_add_sentence (tile, headline->meaning, "caption meaning"), TRUE);
  ballast_add_sentence (tile, headline->steady, "caption-heading");
  gtk_box_append (box, tile);
  return tile;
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

/* Both trials' figures, with a bar for each. A trial may lack the efficiencies. */
static void
add_compared_tile (GtkBox *box, BallastOverview *const *overviews, const char *const *labels, guint position,
                   const double *fractions)
{
  BallastHeadline sides[2];
  g_autofree char *lone_thread = ballast_format_share (1);
  const char *title = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (sides); i++)
    {
      BallastAnalysis *analysis = ballast_overview_get_analysis (overviews[i]);

      if (position < ballast_overview_get_n_headlines (overviews[i]))
        sides[i] = *ballast_overview_get_headline (overviews[i], position);
      else
        {
          /* A lone thread's efficiencies go without saying, except beside another run's. */
          double fraction = ballast_analysis_get_efficiency (analysis, position - 1);

          sides[i] = (BallastHeadline){ title,    isnan (fraction) ? "—" : lone_thread,
                                        fraction, NULL,
                                        NULL,     ballast_overview_get_efficiency_gap (overviews[i]) };
        }
      title = title != NULL ? title : sides[i].title;
    }

  g_autofree char *value = g_strdup_printf ("%s → %s", sides[0].value, sides[1].value);
  g_autofree char *explanation =
      g_strdup_printf ("%s\n%s\n\n%s\n%s", labels[0], sides[0].explanation, labels[1], sides[1].explanation);
  GtkWidget *tile = add_tile (box, &(BallastHeadline){ title, value, NAN, NULL, NULL, explanation });

  for (guint i = 0; i < G_N_ELEMENTS (sides); i++)
    {
      GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);

      g_object_set (ballast_add_label (line, labels[i], "caption meaning"), "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                    "width-chars", LABEL_CHARACTERS, "max-width-chars", LABEL_CHARACTERS, NULL);
      gtk_widget_set_hexpand (add_bar (line, position > 0 ? sides[i].fraction : fractions[i]), TRUE);
      gtk_box_append (GTK_BOX (tile), line);
    }
}

void
ballast_show_compared_headlines (GtkBox *box, BallastOverview *const *overviews, const char *const *labels,
                                 const double *fractions)
{
  guint n_headlines =
      MAX (ballast_overview_get_n_headlines (overviews[0]), ballast_overview_get_n_headlines (overviews[1]));
  const char *gap = ballast_overview_get_efficiency_gap (overviews[0]);

  for (guint i = 0; i < n_headlines; i++)
    add_compared_tile (box, overviews, labels, i, fractions);
  if (n_headlines == 1 && gap != NULL)
    add_tile (box, &(BallastHeadline){ _ ("Efficiencies"), "—", NAN, gap, NULL, gap });
}

/* The figures of a column share a size group, which lives as long as they do. */
static void
add_figures (GtkWidget *box, GPtrArray *columns, const char *const *texts, const char *styles)
{
  for (guint column = 0; column < N_COLUMNS; column++)
    {
      GtkWidget *label = ballast_add_label (box, texts[column], styles);

      gtk_label_set_xalign (GTK_LABEL (label), 1);
      gtk_size_group_add_widget (columns->pdata[column], label);
    }
}

static void
add_titles (GtkListBox *list, GPtrArray *columns, const BallastCostLine *titles)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10);
  GtkWidget *name = ballast_add_label (box, titles->name, "caption dim-label");

  gtk_widget_set_hexpand (name, TRUE);
  ballast_name_row_after (name);
  add_figures (box, columns, (const char *[]){ titles->mean, titles->max, titles->share }, "caption dim-label");
  gtk_widget_set_size_request (add_bar (box, NAN), SHARE_BAR_WIDTH, -1);
  gtk_list_box_append (list, g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable", FALSE, "tooltip-text",
                                           titles->explanation, NULL));
}

static void
add_cost (GtkListBox *list, GPtrArray *columns, const BallastCostLine *line, const char *action, int target,
          int max_characters)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10);
  GtkWidget *names = g_object_new (GTK_TYPE_BOX, "spacing", 6, "hexpand", TRUE, NULL);
  GtkWidget *name = ballast_add_label (names, line->name, "body");
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "action-target", g_variant_new_int32 (target),
                                 "action-name", action, NULL);

  ballast_label_set_name (GTK_LABEL (name), line->name);
  gtk_label_set_max_width_chars (GTK_LABEL (name), max_characters);
  gtk_widget_set_valign (ballast_add_label (names, line->mark, "mark"), GTK_ALIGN_CENTER);
  ballast_add_label (names, line->threads, "caption dim-label");
  gtk_box_append (GTK_BOX (box), names);
  add_figures (box, columns, (const char *[]){ line->mean, line->max, line->share }, "numeric");
  gtk_widget_set_size_request (add_bar (box, line->fraction), SHARE_BAR_WIDTH, -1);
  if (line->mark != NULL)
    gtk_widget_add_css_class (row, "waits");

  ballast_explain_row (row, line->name, line->explanation);
  gtk_list_box_append (list, row);
}

static GPtrArray *
start_list (GtkListBox *list, const BallastCostLine *titles)
{
  GPtrArray *columns = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint column = 0; column < N_COLUMNS; column++)
    g_ptr_array_add (columns, gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL));
  ballast_remove_list_rows (list, 0);
  add_titles (list, columns, titles);
  return columns;
}

void
ballast_show_costs (GtkListBox *list, BallastOverview *overview)
{
  g_autoptr (GPtrArray) columns = start_list (list, ballast_overview_get_cost_titles (overview));
  gboolean has_findings = ballast_analysis_get_n_findings (ballast_overview_get_analysis (overview)) > 0;

  for (guint i = 0; i < ballast_overview_get_n_costs (overview); i++)
    {
      const BallastCostLine *line = ballast_overview_get_cost (overview, i);

      add_cost (list, columns, line, "tab.show-row", (int) line->symbol,
                has_findings ? NAME_CHARACTERS : 2 * NAME_CHARACTERS);
    }
}

static char *
dup_size_title (BallastScaling *scaling, guint size)
{
  g_autofree char *x = ballast_scaling_format_x (scaling, size);

  /* Translators: the title of a column of costs at one size, as in "Mean at 16". */
  return g_strdup_printf (_ ("Mean at %s"), x);
}

void
ballast_show_losses (GtkListBox *list, BallastScaling *scaling, BallastLossList kind, BallastScale scale)
{
  guint n_losses = ballast_scaling_count_notable_losses (scaling, kind);
  g_autofree char *first_title = dup_size_title (scaling, 0);
  g_autofree char *last_title = dup_size_title (scaling, ballast_scaling_get_n_sizes (scaling) - 1);
  g_autoptr (GPtrArray) columns = start_list (
      list, &(BallastCostLine){
                .name = kind == BALLAST_LOSSES_OF_PATHS ? _ ("Call path") : _ ("Procedure"),
                .mean = first_title,
                .max = last_title,
                .share = ballast_scaling_has_ideal (scaling) ? _ ("Loss") : _ ("Growth"),
                .explanation = _ ("The exclusive cost on the mean thread, at the smallest size and at the largest"),
            });
  double largest = 0;

  for (guint i = 0; i < MIN (n_losses, MAX_LOSSES); i++)
    {
      BallastLoss loss;

      ballast_scaling_get_loss (scaling, kind, i, &loss);
      largest = MAX (largest, loss.loss);

      g_autofree char *name = ballast_scaling_dup_loss_label (scaling, kind, i);
      g_autofree char *first = ballast_scaling_format (scaling, BALLAST_SCALING_TIME, loss.first, scale);
      g_autofree char *last = ballast_scaling_format (scaling, BALLAST_SCALING_TIME, loss.last, scale);
      g_autofree char *share = ballast_format_share (loss.loss);
      g_autofree char *explanation = ballast_scaling_describe_loss (scaling, kind, i, scale);
      BallastCostLine line = {
        .name = name,
        .mark = ballast_activity_get_mark (loss.activity),
        .mean = first,
        .max = last,
        .share = share,
        .fraction = loss.loss / largest,
        .explanation = explanation,
      };

      add_cost (list, columns, &line, "tab.show-loss", (int) i, -1);
    }
}
