"""Threads, forks, signals, exit, memory, and a machine without Vulkan."""
import concurrent.futures
import ctypes
import gc
import pickle
import sys
import threading

import vksight
from support import FACES, MEADOW, PERSON, Case, quick_detector


class Heap(ctypes.Structure):
    """glibc's struct mallinfo2."""
    _fields_ = [(name, ctypes.c_size_t) for name in (
        "arena ordblks smblks hblks hblkhd usmblks fsmblks uordblks fordblks keepcost").split()]


def memory_in_use():
    """Bytes from malloc, and Python's own small blocks."""
    gc.collect()
    mallinfo2 = ctypes.CDLL(None).mallinfo2
    mallinfo2.restype = Heap
    heap = mallinfo2()
    return heap.uordblks + heap.hblkhd, sys.getallocatedblocks()


class Process(Case):
    def test_threads_share_objects(self):
        hog = vksight.HOGDescriptor()
        hog.setSVMDetector(hog.getDefaultPeopleDetector())

        def work(i):
            frame = PERSON[i:i + 140, :80 + i % 3]
            return (quick_detector().detect([frame] * 3), hog.compute(frame).tolist(),
                    hog.detect(frame, -9 - i % 6)[1].tolist())

        with concurrent.futures.ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(work, range(12))), list(map(work, range(12))))

    def test_other_threads_run_while_the_device_works(self):
        """With so long an interval, only a released GIL lets this thread go on."""
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        detector, done = quick_detector(), []
        sys.setswitchinterval(1000)
        thread = threading.Thread(target=lambda: done.append(detector.detect([MEADOW] * 3)))
        thread.start()
        self.assertEqual(done, [])
        thread.join()
        self.assertEqual(len(done), 1)

    def test_ten_thousand_calls_leak_nothing(self):
        detect = vksight.Detector("people", threshold=-9, padding=0).detect

        def call(times):
            for _ in range(times):
                self.assertEqual(len(detect(PERSON[:128, :64])), 1)
                self.assertRaises(ValueError, vksight.HOGDescriptor, 64, 16, 8, 8, 0)

        call(200)
        before = memory_in_use()
        call(10_000)
        after = memory_in_use()
        # malloc's least block has 32 bytes, so a leak in each call would take 320,000.
        self.assertLess(after[0] - before[0], 32_000)
        self.assertLess(after[1] - before[1], 100)

    def test_a_child_works_until_its_parent_has_opened_a_device(self):
        self.assertEqual(self.output_of("""
            import threading
            faces = vksight.get_frontal_face_detector()

            def in_child(*calls):
                if os.fork() == 0:
                    for call in calls:
                        try:
                            print(len(call()))
                        except RuntimeError as error:
                            print("spawn" in str(error))
                    sys.exit(7)
                assert os.waitstatus_to_exitcode(os.wait()[1]) == 7

            in_child(lambda: faces(FACES[30:160, 30:160]))
            detector = quick_detector()
            threading.Thread(target=detector.detect, args=[[PERSON] * 9]).start()
            in_child(lambda: detector.detect(PERSON), lambda: vksight.Detector("people"),
                     lambda: vksight.train(rings(1)))
            assert detector.detect(PERSON)
            """).split(), ["1", "True", "True", "True"])

    def test_used_objects_can_be_pickled_for_another_process(self):
        hog = vksight.HOGDescriptor()
        hog.setSVMDetector(hog.getDefaultPeopleDetector())
        for original, use in [
                (quick_detector(), lambda each: each.detect(PERSON)),
                (hog, lambda each: each.detect(PERSON, -9)[1].tolist()),
                (vksight.get_frontal_face_detector(), lambda each: each.run(FACES[:160, :160]))]:
            expected = use(original)
            self.assertEqual(use(pickle.loads(pickle.dumps(original))), expected)

    def test_daemon_threads_may_be_at_work_on_exit(self):
        self.output_of("""
            import itertools, threading
            detecting, training = threading.Event(), threading.Event()

            def detect():
                for _ in quick_detector().detect(itertools.repeat(PERSON)):
                    detecting.set()

            def train():
                vksight.train(rings(1), progress=lambda *_: training.set())

            for work, begun in (detect, detecting), (train, training):
                threading.Thread(target=work, daemon=True).start()
                begun.wait()
            """)

    def test_ctrl_c_ends_a_training(self):
        self.assertEqual(self.output_of("""
            import signal, threading
            signal.signal(signal.SIGINT, signal.default_int_handler)
            begun = threading.Event()
            threading.Thread(target=lambda: begun.wait() and signal.raise_signal(2)).start()
            try:
                vksight.train(rings(1), refine=True, refine_steps=10**6,
                              progress=lambda *_: begun.set())
            except KeyboardInterrupt:
                print("interrupted", bool(quick_detector().detect(PERSON)))
            """), "interrupted True\n")

    def device_error(self, **environment):
        return self.output_of("""
            try:
                quick_detector()
            except vksight.DeviceError as error:
                print(error)
            """, **environment)

    def test_without_a_driver_the_error_says_what_to_install(self):
        self.assertIn("mesa-vulkan-drivers",
                      self.device_error(VK_ICD_FILENAMES="none.json", VK_DRIVER_FILES="none.json"))

    def test_without_a_loader_the_error_says_what_to_install(self):
        for name in "libvulkan.so.1", "libvulkan.so":
            (self.folder / name).touch()
        self.assertIn("libvulkan1", self.device_error(LD_LIBRARY_PATH=str(self.folder)))
