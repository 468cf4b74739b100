// Only the browser knows how tall a paragraph or a formula is, so the slides are cut here.
const WIDTH = 1280, HEIGHT = 720, SMALLEST = 0.8;
const unsorted = document.getElementById("unsorted");
unsorted.querySelectorAll("details").forEach((details) => (details.open = true));

function blockOf(...parts) {
  const block = document.createElement("div");
  block.className = "block";
  block.append(...parts);
  return unsorted.appendChild(block);
}

// A block stays on one slide: a paragraph, or a cell with its output if the two fit together.
function blocks() {
  return [...unsorted.querySelectorAll(".text_cell_render > *, .code_cell")].flatMap((element) => {
    const whole = blockOf(element);
    const parts = [...element.querySelectorAll(".input, .output_area")];
    if (whole.offsetHeight * SMALLEST <= HEIGHT || parts.length < 2) return [whole];
    return parts.map((part) => blockOf(part));
  });
}

function cutIntoSlides() {
  const slides = [];
  const heightOf = (some) => some.reduce((sum, block) => sum + block.offsetHeight, 0);
  const isHeading = (block) => block.matches(".continued, :has(> h1, > h2, > h3)");
  let topic = "";
  for (const block of blocks()) {
    const slide = slides.at(-1);
    if (isHeading(block)) topic = block.textContent;
    const opensSlide = isHeading(block) || block.querySelector("details");
    const fits = slide && (slide.every(isHeading) || heightOf([...slide, block]) <= HEIGHT);
    if (fits && !opensSlide) slide.push(block);
    else if (isHeading(block)) slides.push([block]);
    else {
      const reminder = blockOf(topic);
      reminder.classList.add("continued");
      // A formula takes along the sentence that leads into it.
      const leadsIn = !opensSlide && slide?.length > 2 && /:\s*$/.test(slide.at(-1).textContent);
      slides.push([reminder, ...(leadsIn ? [slide.pop()] : []), block]);
    }
  }
  for (const slide of slides) {
    const content = document.createElement("div");
    const shrink = Math.min(1, (HEIGHT - 8) / heightOf(slide));
    Object.assign(content.style, { width: `${WIDTH}px`, zoom: shrink });
    content.append(...slide);
    document.querySelector(".slides").appendChild(document.createElement("section")).append(content);
  }
  unsorted.remove();
  Reveal.initialize({ width: WIDTH, height: HEIGHT, center: false, hash: true, slideNumber: true, transition: "none" });
}

MathJax.Hub.Register.StartupHook("End", cutIntoSlides);
