const FILLER =
  "ok(?:ay)?|yes|yeah|yep|sure|great|good|fine|please|thanks|now|then|and|好的?|好了|行|可以|嗯+|对|是的|请|那|吧|啊|呢|谢谢";
const GO_ON =
  "go on|go ahead|carry on|continue|keep going|proceed|resume|next(?: step| one)?|do it|try again|retry|继续(?:做|执行)?|接着(?:做|来)?|下一步|然后|再试(?:一次|试)?|重试|往下";
const PART = new RegExp(String.raw`${GO_ON}|${FILLER}|[\s,.!?，。！？、~…]`, "gi");

const ASKS_FOR_MORE = new RegExp(GO_ON, "i");

/** Whether a request is only a word such as "thanks", which asks for nothing once the work is done. */
export const isAcknowledgement = (request: string): boolean => isGoingOn(request) && !ASKS_FOR_MORE.test(request);

/** Whether a request only tells the agent to keep at what it is doing. */
export function isGoingOn(request: string): boolean {
  return request.length <= 60 && request.trim() !== "" && request.replace(PART, "") === "";
}
