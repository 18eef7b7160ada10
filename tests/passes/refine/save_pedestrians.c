/* Writes the built-in model to a file, for the tests in Python. */
#include <vksight/model.h>

int main(int argc, char **argv) {
    return argc != 2 || vks_model_save(vks_model_pedestrians(), argv[1], NULL) != VKS_OK;
}
