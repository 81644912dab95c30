#include "app/ballast-index-list.h"

struct _BallastIndexItem
{
  GObject parent_instance;

  /* BALLAST_NONE once it was removed. */
  guint position;
  guint index;
  /* The list's array of living items. */
  GPtrArray *living;
};

G_DEFINE_FINAL_TYPE (BallastIndexItem, ballast_index_item, G_TYPE_OBJECT)

static void
ballast_index_item_finalize (GObject *object)
{
  BallastIndexItem *self = BALLAST_INDEX_ITEM (object);

  g_ptr_array_remove_fast (self->living, self);
  g_ptr_array_unref (self->living);

  G_OBJECT_CLASS (ballast_index_item_parent_class)->finalize (object);
}

static void
ballast_index_item_class_init (BallastIndexItemClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_index_item_finalize;
}

static void
ballast_index_item_init (BallastIndexItem *self)
{
}

guint
ballast_index_item_get_index (BallastIndexItem *self)
{
  return self->index;
}

typedef struct
{
  GArray *indices;
  GPtrArray *living;
  guint selected;
  /* The numbers that are selected beside that one; NULL if there can be none. */
  GtkBitset *also_selected;
} BallastIndexListPrivate;

static void list_model_init (GListModelInterface *iface);
static void selection_model_init (GtkSelectionModelInterface *iface);

G_DEFINE_TYPE_WITH_CODE (BallastIndexList, ballast_index_list, G_TYPE_OBJECT,
                         G_ADD_PRIVATE (BallastIndexList) G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init)
                             G_IMPLEMENT_INTERFACE (GTK_TYPE_SELECTION_MODEL, selection_model_init))

static GParamSpec *selected_property;
static guint refilling_signal;
static guint refilled_signal;

static BallastIndexListPrivate *
get_private (gpointer self)
{
  return ballast_index_list_get_instance_private (self);
}

static GType
get_item_type (GListModel *model)
{
  return BALLAST_TYPE_INDEX_ITEM;
}

static guint
get_n_items (GListModel *model)
{
  return get_private (model)->indices->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  BallastIndexListPrivate *priv = get_private (model);
  guint index = ballast_index_list_get (BALLAST_INDEX_LIST (model), position);

  if (index == BALLAST_NONE)
    return NULL;

  for (guint i = 0; i < priv->living->len; i++)
    if (((BallastIndexItem *) g_ptr_array_index (priv->living, i))->position == position)
      return g_object_ref (g_ptr_array_index (priv->living, i));

  BallastIndexItem *item = g_object_new (BALLAST_TYPE_INDEX_ITEM, NULL);
  item->position = position;
  item->index = index;
  item->living = g_ptr_array_ref (priv->living);
  g_ptr_array_add (priv->living, item);
  return item;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static gboolean
is_selected (GtkSelectionModel *model, guint position)
{
  BallastIndexListPrivate *priv = get_private (model);
  guint index = ballast_index_list_get (BALLAST_INDEX_LIST (model), position);

  return index != BALLAST_NONE &&
         (index == priv->selected || (priv->also_selected != NULL && gtk_bitset_contains (priv->also_selected, index)));
}

static GtkBitset *
get_selection_in_range (GtkSelectionModel *model, guint position, guint n_items)
{
  BallastIndexList *self = BALLAST_INDEX_LIST (model);
  GtkBitset *positions = gtk_bitset_new_empty ();
  guint selected = ballast_index_list_find (self, get_private (self)->selected);

  if (selected != BALLAST_NONE)
    gtk_bitset_add (positions, selected);
  if (ballast_index_list_has_several_selected (self))
    for (guint i = position; i < get_n_items (G_LIST_MODEL (self)) && i - position < n_items; i++)
      if (is_selected (model, i))
        gtk_bitset_add (positions, i);
  return positions;
}

/* GTK binds the cells of all rows in the range again, so only a selection of several is announced whole. */
static void
announce_selection (BallastIndexList *self, guint selected, guint old_position, gboolean several)
{
  BallastIndexListPrivate *priv = get_private (self);
  guint changed[] = { old_position, ballast_index_list_find (self, selected) };
  gboolean moved = selected != priv->selected;

  priv->selected = selected;
  if (several && priv->indices->len > 0)
    gtk_selection_model_selection_changed (GTK_SELECTION_MODEL (self), 0, priv->indices->len);
  for (guint i = 0; i < G_N_ELEMENTS (changed) && !several && changed[0] != changed[1]; i++)
    if (changed[i] < priv->indices->len)
      gtk_selection_model_selection_changed (GTK_SELECTION_MODEL (self), changed[i], 1);
  if (moved)
    g_object_notify_by_pspec (G_OBJECT (self), selected_property);
}

/* The selected number leads for as long as it is among the selected. The last one cannot be unselected. */
static gboolean
set_selection (GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
  BallastIndexList *self = BALLAST_INDEX_LIST (model);
  BallastIndexListPrivate *priv = get_private (self);
  g_autoptr (GtkBitset) positions = gtk_selection_model_get_selection (model);
  g_autoptr (GtkBitset) added = gtk_bitset_copy (selected);

  gtk_bitset_intersect (added, mask);
  gtk_bitset_subtract (positions, mask);
  gtk_bitset_union (positions, added);
  if (gtk_bitset_is_empty (positions))
    return TRUE;
  if (gtk_bitset_get_size (positions) == 1 || priv->also_selected == NULL)
    {
      GtkBitset *one = gtk_bitset_get_size (positions) == 1 ? positions : added;

      if (gtk_bitset_get_size (one) == 1)
        ballast_index_list_select (self, ballast_index_list_get (self, gtk_bitset_get_minimum (one)));
      return TRUE;
    }

  GtkBitsetIter iter;
  guint position = 0;

  gtk_bitset_remove_all (priv->also_selected);
  for (gboolean more = gtk_bitset_iter_init_first (&iter, positions, &position); more && position < priv->indices->len;
       more = gtk_bitset_iter_next (&iter, &position))
    gtk_bitset_add (priv->also_selected, g_array_index (priv->indices, guint, position));

  guint leader = gtk_bitset_contains (priv->also_selected, priv->selected)
                     ? priv->selected
                     : ballast_index_list_get (self, gtk_bitset_get_minimum (positions));
  gtk_bitset_remove (priv->also_selected, leader);
  announce_selection (self, leader, BALLAST_NONE, TRUE);
  return TRUE;
}

static void
selection_model_init (GtkSelectionModelInterface *iface)
{
  iface->is_selected = is_selected;
  iface->get_selection_in_range = get_selection_in_range;
  iface->set_selection = set_selection;
}

static void
ballast_index_list_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_uint (value, get_private (object)->selected);
}

static void
ballast_index_list_finalize (GObject *object)
{
  g_array_unref (get_private (object)->indices);
  g_ptr_array_unref (get_private (object)->living);
  g_clear_pointer (&get_private (object)->also_selected, gtk_bitset_unref);

  G_OBJECT_CLASS (ballast_index_list_parent_class)->finalize (object);
}

static void
ballast_index_list_class_init (BallastIndexListClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = ballast_index_list_get_property;
  object_class->finalize = ballast_index_list_finalize;

  selected_property = g_param_spec_uint ("selected", NULL, NULL, 0, BALLAST_NONE, BALLAST_NONE,
                                         G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (object_class, 1, selected_property);
  refilling_signal = g_signal_new ("refilling", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 1, G_TYPE_UINT);
  refilled_signal =
      g_signal_new ("refilled", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
ballast_index_list_init (BallastIndexList *self)
{
  BallastIndexListPrivate *priv = get_private (self);

  priv->indices = g_array_new (FALSE, FALSE, sizeof (guint));
  priv->living = g_ptr_array_new ();
  priv->selected = BALLAST_NONE;
}

BallastIndexList *
ballast_index_list_new (void)
{
  return g_object_new (BALLAST_TYPE_INDEX_LIST, NULL);
}

guint
ballast_index_list_get_length (BallastIndexList *self)
{
  return get_private (self)->indices->len;
}

GArray *
ballast_index_list_get_all (BallastIndexList *self)
{
  return get_private (self)->indices;
}

guint
ballast_index_list_get (BallastIndexList *self, guint position)
{
  GArray *indices = get_private (self)->indices;

  return position < indices->len ? g_array_index (indices, guint, position) : BALLAST_NONE;
}

guint
ballast_index_list_find (BallastIndexList *self, guint index)
{
  GArray *indices = get_private (self)->indices;

  for (guint position = 0; position < indices->len; position++)
    if (g_array_index (indices, guint, position) == index)
      return position;
  return BALLAST_NONE;
}

static void
change (BallastIndexList *self, guint position, guint n_removed, const guint *added, guint n_added)
{
  BallastIndexListPrivate *priv = get_private (self);

  if (n_removed == 0 && n_added == 0)
    return;

  g_array_remove_range (priv->indices, position, n_removed);
  g_array_insert_vals (priv->indices, position, added, n_added);
  for (guint i = 0; i < priv->living->len; i++)
    {
      BallastIndexItem *item = g_ptr_array_index (priv->living, i);

      if (item->position != BALLAST_NONE && item->position >= position)
        item->position = item->position < position + n_removed ? BALLAST_NONE : item->position - n_removed + n_added;
    }
  g_list_model_items_changed (G_LIST_MODEL (self), position, n_removed, n_added);
}

void
ballast_index_list_splice (BallastIndexList *self, guint position, guint n_removed, GArray *added)
{
  g_return_if_fail (position + n_removed <= ballast_index_list_get_length (self));

  change (self, position, n_removed, added != NULL ? (const guint *) added->data : NULL,
          added != NULL ? added->len : 0);
}

/* GTK makes new widgets for new items, which takes far longer than filling those that it has. */
void
ballast_index_list_replace (BallastIndexList *self, GArray *indices)
{
  BallastIndexListPrivate *priv = get_private (self);
  guint n_kept = MIN (priv->indices->len, indices->len);
  guint old_position = ballast_index_list_find (self, priv->selected);

  g_signal_emit (self, refilling_signal, 0, indices->len);
  for (guint i = 0; i < n_kept; i++)
    g_array_index (priv->indices, guint, i) = g_array_index (indices, guint, i);
  for (guint i = 0; i < priv->living->len; i++)
    {
      BallastIndexItem *item = g_ptr_array_index (priv->living, i);

      item->index = item->position < n_kept ? g_array_index (indices, guint, item->position) : BALLAST_NONE;
    }
  change (self, n_kept, priv->indices->len - n_kept,
          indices->len > n_kept ? &g_array_index (indices, guint, n_kept) : NULL, indices->len - n_kept);
  announce_selection (self, priv->selected, old_position, ballast_index_list_has_several_selected (self));
  g_signal_emit (self, refilled_signal, 0);
}

guint
ballast_index_list_get_selected (BallastIndexList *self)
{
  return get_private (self)->selected;
}

void
ballast_index_list_select (BallastIndexList *self, guint index)
{
  BallastIndexListPrivate *priv = get_private (self);
  gboolean had_several = ballast_index_list_has_several_selected (self);

  if (index == priv->selected && !had_several)
    return;

  if (had_several)
    gtk_bitset_remove_all (priv->also_selected);
  announce_selection (self, index, ballast_index_list_find (self, priv->selected), had_several);
}

void
ballast_index_list_allow_several (BallastIndexList *self)
{
  g_return_if_fail (get_private (self)->also_selected == NULL);

  get_private (self)->also_selected = gtk_bitset_new_empty ();
}

gboolean
ballast_index_list_has_several_selected (BallastIndexList *self)
{
  GtkBitset *also_selected = get_private (self)->also_selected;

  return also_selected != NULL && !gtk_bitset_is_empty (also_selected);
}

void
ballast_index_list_lead_with (BallastIndexList *self, guint index)
{
  BallastIndexListPrivate *priv = get_private (self);

  if (priv->also_selected == NULL || !gtk_bitset_remove (priv->also_selected, index))
    return;

  gtk_bitset_add (priv->also_selected, priv->selected);
  announce_selection (self, index, BALLAST_NONE, TRUE);
}

GArray *
ballast_index_list_dup_selection (BallastIndexList *self)
{
  GArray *indices = get_private (self)->indices;
  GArray *selection = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint position = 0; position < indices->len; position++)
    if (is_selected (GTK_SELECTION_MODEL (self), position))
      g_array_append_val (selection, g_array_index (indices, guint, position));
  return selection;
}
