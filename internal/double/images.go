package double

import (
	"bytes"
	"encoding/base64"
	"image"
	_ "image/gif" // the formats that every service takes
	_ "image/jpeg"
	_ "image/png"
	"net/http"
	"regexp"
)

// The strictest limits among the services, which are Anthropic's.
const (
	maxImageBytes = 5 << 20
	maxImageSide  = 8000
)

var dataURL = regexp.MustCompile(`^data:(image/\w+);base64,`)

// An Image is a picture that the model was sent.
type Image struct {
	MediaType string
	Data      []byte
}

// decodeImage returns the zero Image for anything but a data address.
func decodeImage(address string) Image {
	prefix := dataURL.FindStringSubmatch(address)
	if prefix == nil {
		return Image{}
	}
	data, err := base64.StdEncoding.DecodeString(address[len(prefix[0]):])
	if err != nil {
		return Image{}
	}
	return Image{prefix[1], data}
}

func (x *exchange) checkImages(body chatBody) *refusal {
	for i, m := range body.Messages {
		for _, picture := range m.Content.images {
			switch size, format, err := image.DecodeConfig(bytes.NewReader(picture.Data)); {
			case m.Role != "user":
				return violate("messages: %d: image URLs are only allowed for messages with role 'user'", i)
			case err != nil || picture.MediaType != "image/"+format:
				return violate("messages: %d: the image is not base64 data of its media type", i)
			case len(picture.Data) > maxImageBytes || max(size.Width, size.Height) > maxImageSide:
				return violate("messages: %d: the image is too large", i)
			case !x.model.Sees:
				return x.refuseImages(i)
			}
		}
	}
	return nil
}

func (x *exchange) refuseImages(message int) *refusal {
	switch x.config.Service {
	case OpenRouter:
		return refuse("No endpoints found that support image input").withStatus(http.StatusNotFound)
	case DeepSeek:
		return refuse("messages[%d]: unknown variant `image_url`, expected `text`", message)
	case Groq:
		return refuse("messages[%d].content must be a string", message)
	case LlamaCpp:
		return refuse("image input is not supported - hint: if this is unexpected, you may need to provide the mmproj").withStatus(http.StatusInternalServerError)
	default:
		return refuse("Invalid content type. image_url is only supported by certain models.")
	}
}
