// For OpenCV's grouping: a forest over the candidates. A parent always precedes its child, so a
// cluster's root is its best hit, whatever the order of the joins.

struct vks_box_cluster {
    int sums[4];
    uint members, parent;
};

layout(std430, binding = 2) buffer Clusters { vks_box_cluster clusters[]; };

#define CLUSTER(index) clusters[ITEM * capacity + (index)]
