/* What a box's colour says, and the legend that explains it. */

#include "charts/ballast-flame-graph-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Paul Tol's "light" scheme, which colour-blind readers can tell apart and which carries dark labels. */
static const guint32 hues[BALLAST_FLAME_N_HUES] = {
  0x77aadd, 0xee8866, 0xeedd88, 0x44bb99, 0xffaabb, 0x99ddff, 0xbbcc33
};
#define OTHER_RGB 0xc9c9c9

/* Each class is darker than the one before, so that the order shows without the hue. */
static const struct
{
  double from;
  guint32 rgb;
} classes[] = { { 0, 0xcfe5f5 }, { 1.1, 0xfbd97a }, { 1.25, 0xf7a541 }, { 1.5, 0xe5701f }, { 2, 0xb0350a } };

typedef struct
{
  char *name;
  double weight;
  guint shade;
} Category;

/* One module alone would give every box the same colour. */
gboolean
ballast_flame_trial_has_modules (BallastTrial *trial)
{
  const char *first = NULL;

  for (guint symbol = 0; symbol < ballast_trial_get_n_symbols (trial); symbol++)
    {
      const char *module = ballast_trial_get_symbol_module (trial, symbol);

      if (first == NULL)
        first = module;
      else if (module != NULL && module != first && !g_str_equal (module, first))
        return TRUE;
    }
  return FALSE;
}

/* TAU's own groups, such as TAU_DEFAULT, say nothing. */
static char *
choose_group (const char *groups)
{
  g_auto (GStrv) names = g_strsplit (groups, "|", -1);

  for (guint i = 0; names[i] != NULL; i++)
    if (!g_str_has_prefix (g_strstrip (names[i]), "TAU_"))
      return g_strdup (names[i]);
  return NULL;
}

static char *
dup_category_name (BallastFlameGraph *self, guint row)
{
  BallastView *view = self->widths.view;
  const char *module = ballast_view_get_module (view, row);
  const char *file = ballast_view_get_file (view, row);

  if (file != NULL && g_str_has_prefix (file, "./"))
    file += 2;
  if (self->has_modules || file != NULL || module != NULL)
    return g_strdup (self->has_modules || file == NULL ? module : file);

  guint symbol = ballast_view_get_symbol (view, row);
  const char *groups =
      symbol != BALLAST_NONE ? ballast_trial_get_symbol_groups (ballast_view_get_trial (view), symbol) : NULL;

  return groups != NULL ? choose_group (groups) : NULL;
}

static void
category_free (gpointer category)
{
  g_free (((Category *) category)->name);
  g_free (category);
}

static int
compare_categories (gconstpointer a, gconstpointer b)
{
  const Category *left = *(Category *const *) a;
  const Category *right = *(Category *const *) b;
  int order = (left->weight < right->weight) - (left->weight > right->weight);

  return order != 0 ? order : strcmp (left->name, right->name);
}

/* Hues go to where the cost is spent. What only leads there counts a little, so that a tall tower has one too. */
static double
weigh_box (BallastFlameGraph *self, guint index)
{
  const BallastFlameBox *box = ballast_flame_box_at (self->boxes, index);
  double width = box->right - box->left;
  double own = width;

  if (ballast_view_get_kind (self->widths.view) == BALLAST_VIEW_CALLERS)
    own = box->level <= self->boxes->top + 1 ? width : 0;
  else
    for (guint i = box->first_child;
         i < self->boxes->all->len && ballast_flame_box_at (self->boxes, i)->parent == index; i++)
      own -= ballast_flame_box_at (self->boxes, i)->right - ballast_flame_box_at (self->boxes, i)->left;
  return own + width / 50;
}

/* The weightiest categories first. @of_box gets each box's, or NULL. */
static GPtrArray *
list_categories (BallastFlameGraph *self, Category **of_box)
{
  GPtrArray *categories = g_ptr_array_new_with_free_func (category_free);
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = self->boxes->top; i < self->boxes->all->len; i++)
    {
      const BallastFlameBox *box = ballast_flame_box_at (self->boxes, i);

      if (box->row == BALLAST_NONE || box->row == BALLAST_ROOT_ROW)
        continue;

      g_autofree char *name = dup_category_name (self, box->row);

      if (name == NULL || *name == '\0')
        continue;
      if ((of_box[i] = g_hash_table_lookup (by_name, name)) == NULL)
        {
          of_box[i] = g_new (Category, 1);
          *of_box[i] = (Category){ g_steal_pointer (&name), 0, BALLAST_FLAME_SHADE_OTHER };
          g_hash_table_insert (by_name, of_box[i]->name, of_box[i]);
          g_ptr_array_add (categories, of_box[i]);
        }
      of_box[i]->weight += weigh_box (self, i);
    }

  g_ptr_array_sort (categories, compare_categories);
  return categories;
}

/* A category keeps the hue that it had. The others take one that was never used or, failing that, is free now. */
static void
give_hues (BallastFlameGraph *self, Category **categories, guint n_categories)
{
  gboolean is_taken[BALLAST_FLAME_N_HUES] = { FALSE };

  for (guint i = 0; i < n_categories; i++)
    for (guint hue = 0; hue < BALLAST_FLAME_N_HUES; hue++)
      if (g_strcmp0 (self->hue_names[hue], categories[i]->name) == 0)
        {
          categories[i]->shade = hue;
          is_taken[hue] = TRUE;
        }

  for (guint i = 0; i < n_categories; i++)
    for (guint turn = 0; turn < 2 * BALLAST_FLAME_N_HUES && categories[i]->shade == BALLAST_FLAME_SHADE_OTHER; turn++)
      {
        guint hue = turn % BALLAST_FLAME_N_HUES;

        if (is_taken[hue] || (turn == hue && self->hue_names[hue] != NULL))
          continue;
        g_free (self->hue_names[hue]);
        self->hue_names[hue] = g_strdup (categories[i]->name);
        categories[i]->shade = hue;
        is_taken[hue] = TRUE;
      }
}

static const char *
get_base_name (const char *path)
{
  const char *slash = strrchr (path, '/');

  return slash != NULL && slash[1] != '\0' ? slash + 1 : path;
}

static const char *
get_short_name (Category **categories, guint n_categories, guint which)
{
  const char *name = categories[which]->name;

  for (guint i = 0; i < n_categories; i++)
    if (i != which && g_str_equal (get_base_name (categories[i]->name), get_base_name (name)))
      return name;
  return get_base_name (name);
}

static void
color_by_category (BallastFlameGraph *self)
{
  g_autofree Category **of_box = g_new0 (Category *, self->boxes->all->len);
  g_autoptr (GPtrArray) all = list_categories (self, of_box);
  Category **categories = (Category **) all->pdata;
  guint n_hued = MIN (all->len, BALLAST_FLAME_N_HUES);
  gboolean has_other = FALSE;

  give_hues (self, categories, n_hued);
  for (guint i = self->boxes->top; i < self->boxes->all->len; i++)
    {
      BallastFlameBox *box = ballast_flame_box_at (self->boxes, i);

      box->shade = of_box[i] != NULL ? of_box[i]->shade : BALLAST_FLAME_SHADE_OTHER;
      box->has_shade = TRUE;
      has_other |= box->shade == BALLAST_FLAME_SHADE_OTHER && box->row != BALLAST_NONE && box->row != BALLAST_ROOT_ROW;
    }

  if (n_hued == 0)
    return;

  ballast_flame_graph_add_key (self, BALLAST_FLAME_SHADE_NONE,
                               self->has_modules ? _ ("Module:") : _ ("File or group:"));
  for (guint i = 0; i < n_hued; i++)
    ballast_flame_graph_add_key (self, categories[i]->shade, get_short_name (categories, n_hued, i));
  if (has_other)
    /* Translators: in a legend, the modules or files that have no colour of their own. */
    ballast_flame_graph_add_key (self, BALLAST_FLAME_SHADE_OTHER, _ ("other"));
}

static void
add_imbalance_keys (BallastFlameGraph *self)
{
  ballast_flame_graph_add_key (self, BALLAST_FLAME_SHADE_NONE, _ ("Highest thread over the mean:"));
  for (guint i = 0; i < G_N_ELEMENTS (classes); i++)
    {
      /* Translators: classes of a ratio, as in "under 1.1 ×" and "from 1.5 ×". */
      g_autofree char *text = g_strdup_printf (i == 0 ? _ ("under %g ×") : _ ("from %g ×"), classes[MAX (i, 1)].from);

      ballast_flame_graph_add_key (self, i, text);
    }
  ballast_flame_graph_add_key (self, BALLAST_FLAME_SHADE_OTHER, _ ("not known"));
}

void
ballast_flame_graph_choose_colors (BallastFlameGraph *self)
{
  if (self->changes.view != NULL)
    ballast_flame_changes_add_keys (self);
  else if (self->color == BALLAST_FLAME_COLOR_IMBALANCE)
    add_imbalance_keys (self);
  else
    color_by_category (self);
}

static guint
get_imbalance_shade (BallastFlameGraph *self, guint row)
{
  double imbalance = ballast_flame_widths_get_imbalance (&self->widths, row);
  guint shade = BALLAST_FLAME_SHADE_OTHER;

  for (guint i = 0; i < G_N_ELEMENTS (classes) && imbalance >= classes[i].from; i++)
    shade = i;
  return shade;
}

/* Imbalance can need every thread's values, so it waits until a box is drawn. */
guint
ballast_flame_graph_get_shade (BallastFlameGraph *self, BallastFlameBox *box)
{
  if (box->has_shade)
    return box->shade;

  guint mark = self->is_hasty ? ballast_flame_graph_begin_haste (self) : 0;

  box->shade = self->changes.view != NULL ? ballast_flame_changes_get_shade (self, box->row)
                                          : get_imbalance_shade (self, box->row);
  box->has_shade = !self->is_hasty || ballast_flame_graph_end_haste (self, mark);
  self->awaits_figures |= !box->has_shade;
  return box->shade;
}

guint32
ballast_flame_graph_get_rgb (BallastFlameGraph *self, guint shade)
{
  if (self->changes.view != NULL)
    return ballast_flame_changes_get_rgb (shade, OTHER_RGB);
  if (self->color == BALLAST_FLAME_COLOR_IMBALANCE)
    return shade < G_N_ELEMENTS (classes) ? classes[shade].rgb : OTHER_RGB;
  return shade < G_N_ELEMENTS (hues) ? hues[shade] : OTHER_RGB;
}
