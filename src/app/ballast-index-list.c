#include "app/ballast-index-list.h"

enum
{
  /* GTK asks for every added item in search of those that it was showing, unless they went in a step before. */
  MAX_SEARCHED_ITEMS = 2000,
};

struct _BallastIndexItem
{
  GObject parent_instance;

  guint index;
  /* The list's table of living items. */
  GHashTable *living;
};

G_DEFINE_FINAL_TYPE (BallastIndexItem, ballast_index_item, G_TYPE_OBJECT)

static void
ballast_index_item_finalize (GObject *object)
{
  BallastIndexItem *self = BALLAST_INDEX_ITEM (object);

  g_hash_table_remove (self->living, &self->index);
  g_hash_table_unref (self->living);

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
  GHashTable *living;
  guint selected;
  guint selected_position;
} BallastIndexListPrivate;

static void list_model_init (GListModelInterface *iface);
static void selection_model_init (GtkSelectionModelInterface *iface);

G_DEFINE_TYPE_WITH_CODE (BallastIndexList, ballast_index_list, G_TYPE_OBJECT,
                         G_ADD_PRIVATE (BallastIndexList) G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init)
                             G_IMPLEMENT_INTERFACE (GTK_TYPE_SELECTION_MODEL, selection_model_init))

static GParamSpec *selected_property;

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

  BallastIndexItem *item = g_hash_table_lookup (priv->living, &index);
  if (item != NULL)
    return g_object_ref (item);

  item = g_object_new (BALLAST_TYPE_INDEX_ITEM, NULL);
  item->index = index;
  item->living = g_hash_table_ref (priv->living);
  g_hash_table_insert (priv->living, &item->index, item);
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
  return position != BALLAST_NONE && position == get_private (model)->selected_position;
}

static GtkBitset *
get_selection_in_range (GtkSelectionModel *model, guint position, guint n_items)
{
  guint selected = get_private (model)->selected_position;

  return selected != BALLAST_NONE ? gtk_bitset_new_range (selected, 1) : gtk_bitset_new_empty ();
}

static gboolean
select_item (GtkSelectionModel *model, guint position, gboolean unselect_rest)
{
  BallastIndexList *self = BALLAST_INDEX_LIST (model);

  ballast_index_list_select (self, ballast_index_list_get (self, position));
  return TRUE;
}

static void
selection_model_init (GtkSelectionModelInterface *iface)
{
  iface->is_selected = is_selected;
  iface->get_selection_in_range = get_selection_in_range;
  iface->select_item = select_item;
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
  g_hash_table_unref (get_private (object)->living);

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
}

static void
ballast_index_list_init (BallastIndexList *self)
{
  BallastIndexListPrivate *priv = get_private (self);

  priv->indices = g_array_new (FALSE, FALSE, sizeof (guint));
  priv->living = g_hash_table_new (g_int_hash, g_int_equal);
  priv->selected = BALLAST_NONE;
  priv->selected_position = BALLAST_NONE;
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
  priv->selected_position = ballast_index_list_find (self, priv->selected);
  g_list_model_items_changed (G_LIST_MODEL (self), position, n_removed, n_added);
}

void
ballast_index_list_splice (BallastIndexList *self, guint position, guint n_removed, GArray *added)
{
  g_return_if_fail (position + n_removed <= ballast_index_list_get_length (self));

  change (self, position, n_removed, added != NULL ? (const guint *) added->data : NULL,
          added != NULL ? added->len : 0);
}

void
ballast_index_list_replace (BallastIndexList *self, GArray *indices)
{
  GArray *old = get_private (self)->indices;
  guint old_end = old->len;
  guint new_end = indices->len;
  guint begin = 0;

  while (begin < old_end && begin < new_end &&
         g_array_index (old, guint, begin) == g_array_index (indices, guint, begin))
    begin++;
  while (begin < old_end && begin < new_end &&
         g_array_index (old, guint, old_end - 1) == g_array_index (indices, guint, new_end - 1))
    {
      old_end--;
      new_end--;
    }

  if (new_end - begin > MAX_SEARCHED_ITEMS)
    {
      change (self, begin, old_end - begin, NULL, 0);
      old_end = begin;
    }
  change (self, begin, old_end - begin, new_end > begin ? &g_array_index (indices, guint, begin) : NULL,
          new_end - begin);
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

  if (index == priv->selected)
    return;

  guint changed[] = { priv->selected_position, ballast_index_list_find (self, index) };
  priv->selected = index;
  priv->selected_position = changed[1];
  for (guint i = 0; i < G_N_ELEMENTS (changed); i++)
    if (changed[i] != BALLAST_NONE)
      gtk_selection_model_selection_changed (GTK_SELECTION_MODEL (self), changed[i], 1);
  g_object_notify_by_pspec (G_OBJECT (self), selected_property);
}
