"""train and evaluate."""
import numpy as np
import vksight
from support import Case, rings


class Learning(Case):
    @classmethod
    def setUpClass(cls):
        cls.steps = []
        cls.model = vksight.train(rings(1), name="rings", window=(48, 48), rounds=1,
                                  progress=lambda *step: cls.steps.append(step))

    def test_a_model_finds_new_objects(self):
        self.assertEqual((self.model.name, self.model.window), ("rings", (48, 48)))
        result = vksight.evaluate(self.model, rings(100, 4))
        self.assertEqual((result.average_precision, result.object_count), (1, 4))

    def test_progress_counts_to_the_end(self):
        for name, total in ("pictures mined", 8), ("folds solved", 4):
            counts = [step[1:] for step in self.steps if step[0] == name]
            self.assertEqual(counts, [(done, total) for done in range(total + 1)])

    def test_evaluation_takes_a_detectors_settings_and_kinds_of_label(self):
        (first, boxes), (second, others) = rings(100, 2)
        examples = [(first, boxes), (second, others, ["difficult"]), (first * 0, boxes),
                    (first * 0, [])]
        result = vksight.evaluate(vksight.Detector(self.model, threshold=0.125), examples)
        self.assertEqual((result.threshold, result.object_count, result.recall), (0.125, 2, 0.5))
        self.assertEqual([(miss.example, miss.x) for miss in result.missed_objects],
                         [(2, boxes[0][0])])

    def test_the_librarys_warnings_and_notes_arrive(self):
        image, boxes = rings(100, 1)[0]
        with self.assertWarnsRegex(UserWarning, "left out") as caught:
            vksight.evaluate(self.model, [(image, [*boxes, (500, 500, 550, 550)])])
        self.assertEqual(caught.filename, __file__)
        with self.assertLogs("vksight", "INFO"):
            vksight.train(rings(1, 4), rounds=0, jitter=0, threshold=0)

    def test_an_exception_in_a_callback_ends_the_training(self):
        self.refuses(ZeroDivisionError, "zero", vksight.train, rings(1), progress=lambda *_: 1 / 0)
        self.refuses(RuntimeError, "one model at a time", vksight.train, rings(1),
                     progress=lambda *_: vksight.train(rings(1)))

    def test_bad_datasets_are_named(self):
        image, boxes = good = rings(1, 1)[0]
        for kind, message, dataset in [
                (TypeError, "type list_iterator", iter([good])), (ValueError, "picture_count", []),
                (TypeError, "example 1: the image's dtype", [good, (image / 2, boxes)]),
                (TypeError, r"example 0: it must be \(image, boxes\)", [image]),
                (ValueError, "boxes' shape", [(image, [1, 2, 3, 4])]),
                (ValueError, "ends before", [(image, [(50, 50, 20, 20)])]),
                (ValueError, "kinds", [(image, boxes, ["hard"])]),
                (ValueError, "NaN", [(image, [(0, 0, np.nan, 9)])])]:
            self.refuses(kind, message, vksight.train, dataset)
        self.refuses(TypeError, "progress is True", vksight.train, [good], progress=True)
        self.refuses(ValueError, "rounds", vksight.train, [good], rounds=1000)
